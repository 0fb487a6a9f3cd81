import { randomUUID } from "node:crypto";
import type { HttpRequest, Part } from "../../app/core/call/model.ts";
import { bytesOf, type Files } from "./payload.ts";

/** As browsers write a name, so that none can end its header. */
const escaped = (text: string) => text.replace(/["\r\n]/g, encodeURIComponent);

function headOf(part: Part): string {
  const filename = part.filename === undefined ? "" : `; filename="${escaped(part.filename)}"`;
  const type = part.contentType;
  const typeLine = type ? `Content-Type: ${type.replace(/[\r\n]/g, " ")}\r\n` : "";
  return `Content-Disposition: form-data; name="${escaped(part.name)}"${filename}\r\n${typeLine}\r\n`;
}

/** The body's bytes and its `Content-Type`. `FormData` will not do: it cannot give a type to a part that is no file. */
export async function encodeBody(body: NonNullable<HttpRequest["body"]>, declared: string, files: Files) {
  if (!("parts" in body)) return { bytes: await bytesOf(body, files), type: declared };
  const boundary = `outshape-${randomUUID()}`;
  const chunks: Uint8Array[] = [];
  for (const part of body.parts) {
    chunks.push(Buffer.from(`--${boundary}\r\n${headOf(part)}`), await bytesOf(part, files), Buffer.from("\r\n"));
  }
  chunks.push(Buffer.from(`--${boundary}--\r\n`));
  return { bytes: Buffer.concat(chunks), type: `${declared}; boundary=${boundary}` };
}
