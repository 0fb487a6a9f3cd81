// HTTP Archive 1.2, as browsers and proxies save it. It is read entry by entry, since it may be larger than memory.
import { JSONParser } from "@streamparser/json";
import type { Pair } from "../call/model.ts";
import { asObject, asText, type Json } from "../json/value.ts";
import { messageOf, Problem } from "../problem.ts";
import { bytesOfBase64 } from "../text/base64.ts";
import type { SeenCall } from "./exchange.ts";

const encoder = new TextEncoder();

export async function* callsInHar(name: string, chunks: AsyncIterable<string>): AsyncGenerator<SeenCall> {
  const parser = new JSONParser({ paths: ["$.log.entries.*"], keepStack: false });
  const entries: Json[] = [];
  let isHar = false;
  parser.onValue = ({ value }) => {
    entries.push(value as Json);
    isHar = true;
  };
  for await (const chunk of chunks) {
    try {
      parser.write(chunk);
    } catch (error) {
      throw new Problem(`${name} is neither a recording nor a HAR file: it is not JSON. ${messageOf(error)}`);
    }
    yield* entries.splice(0).flatMap((entry) => callOf(entry) ?? []);
  }
  if (!parser.isEnded) throw new Problem(`${name} ends in the middle. Save the HAR file again.`);
  if (!isHar) throw new Problem(`${name} is neither a recording nor a HAR file with at least one entry.`);
}

/** Nothing for a request that got no response, such as one that was blocked or cancelled. */
function callOf(entry: Json): SeenCall | undefined {
  const { request, response, startedDateTime, time } = asObject(entry);
  const { method, url, postData, headers: sent } = asObject(request);
  const { status: code, statusText, headers, content, bodySize } = asObject(response);
  // An exporter that writes numbers as text would otherwise lose every call.
  const status = typeof code === "number" ? code : Number(asText(code));
  if (typeof method !== "string" || typeof url !== "string" || !(status >= 200)) return undefined;
  const { text, encoding, size, mimeType, comment } = asObject(content);
  const isBase64 = encoding === "base64";
  const saved = asText(text) ?? "";
  const body = isBase64 ? bytesOfBase64(saved) : encoder.encode(saved);
  const pairs = pairsOf(headers, asText(mimeType));
  const promised = Math.max(
    Number(size) || 0,
    Number(pairs.find(([name]) => /^content-length$/i.test(name))?.[1]) || 0,
  );
  const hasNone = method === "HEAD" || status === 204 || status === 304;
  const isLost =
    saved === "" ? promised > 0 || (size !== 0 && bodySize !== 0) : !body || isCut(body.length, size, comment);
  return {
    time: Date.parse(asText(startedDateTime) ?? "") || 0,
    http: { method, url },
    request: { headers: pairsOf(sent), text: asText(asObject(postData).text) },
    head: {
      kind: "http",
      status,
      statusText: asText(statusText) ?? "",
      headers: isBase64 ? pairs : pairs.map(asUtf8),
      elapsedMs: typeof time === "number" ? Math.round(time) : undefined,
    },
    // Chromium saves the cached body with a 304.
    body: hasNone || !body ? new Uint8Array() : body,
    bodyLost: !hasNone && isLost,
  };
}

/** Firefox keeps a body's first mebibyte, and says so only by the size. */
const isCut = (length: number, size: Json | undefined, comment: Json | undefined) =>
  (length >= 2 ** 20 && Number(size) > length) || /truncated/i.test(asText(comment) ?? "");

function pairsOf(headers: Json | undefined, mimeType?: string): Pair[] {
  const pairs = (Array.isArray(headers) ? headers : []).flatMap((header): Pair[] => {
    const { name, value } = asObject(header);
    return typeof name === "string" && !name.startsWith(":") ? [[name, asText(value) ?? ""]] : [];
  });
  // Some tools save no headers at all.
  return pairs.length === 0 && mimeType?.includes("/") ? [["content-type", mimeType]] : pairs;
}

/** A HAR file holds text as characters, so the charset that it was sent in no longer describes these bytes. */
const asUtf8 = ([name, value]: Pair): Pair => [
  name,
  /^content-type$/i.test(name) ? value.replace(/(?<=charset=)[^;]+/i, "utf-8") : value,
];
