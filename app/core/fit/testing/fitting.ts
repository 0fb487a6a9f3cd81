import { dump } from "js-yaml";
import { Masker } from "../../secrets/masker.ts";
import { loadSource, type Reader, type SourceInput } from "../../sources/load.ts";
import { Fit, type FitRequest } from "../fit.ts";
import type { Reply } from "../replies.ts";
import { Versions } from "../versions.ts";

type Schemas = Record<string, object>;

const info = { title: "Pets", version: "1" };
const relinked = (value: object, folder: string) =>
  JSON.parse(JSON.stringify(value).replaceAll('"#/$defs/', `"#/${folder}/`));

const openApi = (openapi: string) => (schema: object, schemas: Schemas) => {
  const responses = { 200: { description: "OK", content: { "application/json": { schema } } } };
  const paths = { "/pet": { get: { operationId: "pet", responses } } };
  return relinked({ openapi, info, paths, components: { schemas } }, "components/schemas");
};

/** A source with one tool, `pet`. References are written `#/$defs/NAME`. */
export const SOURCES = {
  "Swagger 2.0"(schema: object, definitions: Schemas) {
    const paths = { "/pet": { get: { operationId: "pet", responses: { 200: { description: "OK", schema } } } } };
    return relinked({ swagger: "2.0", info, produces: ["application/json"], paths, definitions }, "definitions");
  },
  "OpenAPI 3.0": openApi("3.0.3"),
  "OpenAPI 3.1": openApi("3.1.0"),
};

export const LAYOUTS: Record<string, (document: object) => string> = {
  JSON: (document) => JSON.stringify(document, undefined, "\t"),
  YAML: (document) => dump(document),
  "YAML with flow style": (document) => dump(document, { flowLevel: 4 }),
  "YAML with CRLF and flush lists": (document) => dump(document, { noArrayIndent: true }).replaceAll("\n", "\r\n"),
};

export const httpReply = (
  text: string,
  { id = "pet", status = 200, type = "application/json", guess = false } = {},
): Reply => ({
  tool: { id },
  exchange: {
    head: { kind: "http", status, statusText: "", headers: [["Content-Type", type]] },
    body: new TextEncoder().encode(text),
    guess,
  },
});

export const mcpReply = (id: string, result: object): Reply => ({
  tool: { id },
  exchange: {
    head: { kind: "mcp", protocol: "2025-11-25" },
    body: new TextEncoder().encode(JSON.stringify({ jsonrpc: "2.0", id: 1, result: { content: [], ...result } })),
  },
});

export async function fitText(
  given: string | SourceInput,
  replies: FitRequest["replies"],
  { reader, ...more }: Partial<FitRequest> & { reader?: Reader } = {},
): Promise<Fit> {
  const input = typeof given === "string" ? { name: "api", text: given, address: "file:///api" } : given;
  const versions = new Versions(await loadSource(input, reader), input, reader);
  return Fit.find({ versions, replies, options: { formats: "assert" }, masker: new Masker(), ...more });
}

export const fittedText = (fit: Fit, ids?: number[]): string => fit.copy(ids).text;
