import { isRecording } from "../evidence/recording-lines.ts";
import { asObject } from "../json/value.ts";
import { readRecording } from "../mcp/recording.ts";
import { Problem } from "../problem.ts";
import { Files, type Reader, type SourceInput } from "./files.ts";
import { looksLikeSchema, readJsonSchema } from "./json-schema.ts";
import { explainNonDescription } from "./look-alikes.ts";
import { readToolList, toolPlaces } from "./mcp.ts";
import { readMtp } from "./mtp.ts";
import { readOpenApi } from "./openapi/catalog.ts";
import type { Source } from "./source.ts";

export type { Reader, Source, SourceInput };

/** Reads a source of any kind, which its content tells. MCP and MTP sources never use the reader. */
export async function loadSource(input: SourceInput, reader?: Reader): Promise<Source> {
  const described = isRecording(input.text) ? { ...input, text: readRecording(input.text).snapshot } : input;
  if (!input.overlays?.length) return readFiles(new Files(described), reader);
  const overlays = new (await import("../overlay/apply.ts")).Overlays(input.overlays);
  const source = await readFiles(new Files(described, (value, key) => overlays.apply(value, key)), reader);
  source.catalog.findings.push(...overlays.findings());
  return source;
}

async function readFiles(files: Files, reader?: Reader): Promise<Source> {
  const { value } = files.main;
  const root = asObject(value);
  if ("openapi" in root || "swagger" in root) return readOpenApi(files, reader);
  if (Array.isArray(root.commands)) return readMtp(files);
  const tools = toolPlaces(value);
  if (tools) return readToolList(files, tools);
  if (looksLikeSchema(value)) return readJsonSchema(files, reader);
  throw new Problem(explainNonDescription(value));
}
