// Inputs of any size, whose shape does not change as they grow.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { dump } from "js-yaml";
import { exchangeLine, headerLine } from "../../../app/core/evidence/recording-lines.ts";

export const range = (length: number) => Array.from({ length }, (_, index) => index);

/** Writes text, or a value as JSON or YAML by the name's ending, and gives the path. */
export function write(folder: string, name: string, content: unknown): string {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  const serialise = name.endsWith(".yaml") ? () => dump(content, { noRefs: true }) : () => JSON.stringify(content);
  writeFileSync(path, typeof content === "string" ? content : serialise());
  return path;
}

const record = (index: number, more: object = {}) => ({
  type: "object",
  description: `Record number ${index}, with a sentence about it.`,
  required: ["id", "name"],
  properties: {
    id: { type: "integer", minimum: 0 },
    name: { type: "string", maxLength: 80 },
    state: { enum: ["open", "closed", `state_${index}`] },
    updated: { type: "string", format: "date-time" },
    labels: { type: "array", items: { type: "string" } },
    [`field_${index}`]: { type: ["number", "null"] },
    ...more,
  },
  examples: [{ id: index, name: "A name" }],
});

/** Records refer to each other in rings of ten. */
const linked = (index: number, refer: (index: number) => string, more: object = {}) =>
  record(index, { next: { $ref: refer(index - (index % 10) + ((index + 1) % 10)) }, ...more });

function operations(size: number, refer: (index: number) => string) {
  const operation = (index: number) => ({
    operationId: `get_${index}`,
    tags: [`group ${Math.floor(index / 50)}`],
    parameters: [{ name: "id", in: "path", required: true, schema: { type: "integer" } }],
    responses: { 200: { description: "It.", content: { "application/json": { schema: { $ref: refer(index) } } } } },
  });
  const paths = range(size).map((index) => [`/records-${index}/{id}`, { get: operation(index) }]);
  return { openapi: "3.1.0", info: { title: "Records", version: "1" }, paths: Object.fromEntries(paths) };
}

/** One operation for each schema. `changed` widens a field of every seventh. */
export function description(size: number, changed = false) {
  const refer = (index: number) => `#/components/schemas/Record${index}`;
  const change = (index: number) => (changed && index % 7 === 0 ? { name: { type: ["string", "null"] } } : {});
  const schemas = range(size).map((index) => [`Record${index}`, linked(index, refer, change(index))]);
  return { ...operations(size, refer), components: { schemas: Object.fromEntries(schemas) } };
}

/** Every operation refers to a schema that is not there, beside one of nearly that name. */
export const dangling = (size: number) => ({
  ...description(size),
  ...operations(size, (index) => `#/components/schemas/Recorded${index}`),
});

/** Calls of the first `tools` operations of `description`. Every seventh reply has a null for its name. */
export function recording(size: number, tools: number): string {
  const head = { kind: "http", status: 200, statusText: "OK", headers: [["content-type", "application/json"]] };
  const lines = rows(size).map((row, id) => {
    const http = { method: "GET", url: `http://localhost/records-${id % tools}/${id}` };
    const body = Buffer.from(JSON.stringify(id % 7 === 0 ? { ...row, name: null } : row));
    return exchangeLine({ time: id, toolId: `get_${id % tools}`, http, argumentsText: `{"id":${id}}`, head, body });
  });
  return [headerLine(0, "localhost"), ...lines, ""].join("\n");
}

/** `description`, with each schema in a file of its own. Gives the main file's path. */
export function writeSplit(folder: string, size: number): string {
  const beside = (index: number) => `record-${index}.yaml`;
  for (const index of range(size)) write(folder, `api/schemas/${beside(index)}`, linked(index, beside));
  const main = operations(size, (index) => `schemas/${beside(index)}`);
  return write(folder, "api/main.yaml", main);
}

export const toolList = (size: number) => ({
  tools: range(size).map((index) => ({
    name: `get_${index}`,
    description: `Gets record ${index}.`,
    inputSchema: { type: "object", properties: { id: { type: "integer" } } },
    outputSchema: record(index),
  })),
});

/** One tool with this many arguments. */
export function wideTool(size: number) {
  const properties = Object.fromEntries(range(size).map((index) => [`argument_${index}`, record(index)]));
  return { tools: [{ name: "get_0", inputSchema: { type: "object", properties } }] };
}

export const ROWS_SCHEMA = { type: "array", items: record(0) };

export const rows = (size: number, faulty = false) =>
  range(size).map((id) => ({
    id: faulty ? String(id) : id,
    name: `record-${id}`,
    state: id % 3 === 0 ? "open" : "closed",
    updated: "2026-01-02T03:04:05Z",
    labels: ["public", "active", "listed"],
  }));
