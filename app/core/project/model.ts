// The project file, declared once: its types, its checks and its published schema all come from here.
import * as z from "zod/mini";
import type { Json } from "../json/value.ts";
import { DEMO_NAMES } from "../wire/origin.ts";

const about = <T extends z.ZodMiniType>(schema: T, description: string) => schema.check(z.describe(description));
const optional = <T extends z.ZodMiniType>(schema: T, description: string) => about(z.optional(schema), description);
const texts = z.record(z.string(), z.string());
const name = z.string().check(z.minLength(1));

const secret = z.string();
const json = z.unknown() as z.ZodMiniType<Json>;
const pointer = z.string().check(z.regex(/^(\/|$)/, 'A pointer starts with a slash, as in "/items/0/id"'));

const credential = z.strictObject({
  token: optional(secret, "An API key or a bearer token."),
  username: z.optional(z.string()),
  password: z.optional(secret),
  clientId: z.optional(z.string()),
  clientSecret: z.optional(secret),
  scope: optional(z.string(), "The scopes to ask for, in place of the operation's own."),
  tokenUrl: optional(z.string(), "Where OAuth client credentials are exchanged for a token."),
});

const credentials = optional(z.record(z.string(), credential), "By the name of the security scheme.");

const source = z.strictObject({
  file: optional(name, "A description, relative to this file."),
  url: optional(name, "A description or an MCP endpoint."),
  mcp: optional(z.boolean(), "Whether the URL is known to be an MCP endpoint."),
  text: optional(name, "A pasted description."),
  command: optional(
    z.array(z.string()).check(z.minLength(1)),
    "A program and its arguments: a stdio MCP server, or an MTP program. Beside a description, the program it describes.",
  ),
  mtp: optional(z.boolean(), "Whether the command is an MTP program."),
  cwd: optional(z.string(), "The program's working folder, relative to this file."),
  env: optional(texts, "The program's environment variables."),
  demo: optional(z.enum(DEMO_NAMES), "One of the demos that ship with Outshape."),
  root: optional(z.string(), "The folder that a description's references may read from."),
  allowHosts: optional(z.array(z.string()), "Other hosts that a fetched description's references may reach."),
  oauth: optional(
    z.strictObject({
      clientId: z.optional(z.string()),
      clientSecret: z.optional(secret),
      scope: z.optional(z.string()),
    }),
    "The OAuth client for an MCP endpoint.",
  ),
  roots: optional(z.array(name), "The folders that an MCP server is offered, relative to this file."),
  protocol: optional(z.string(), "The MCP revision to ask for."),
  overlays: optional(z.array(name), "OpenAPI overlays to apply to the description, relative to this file."),
  server: optional(z.string(), "The base URL of the source's HTTP calls."),
  variables: optional(texts, "Values for the server's variables."),
  headers: optional(texts, "Headers for the source's URL and for its calls."),
  credentials,
  token: optional(secret, "Sent in an MTP program's `envVar`."),
  fields: optional(z.record(z.string(), z.enum(["secret", "plain"])), "Marks fields, by name, as secret or plain."),
});

const call = z.strictObject({
  name,
  source: about(name, "A key of `sources`."),
  tool: about(name, "A tool's id, or a route such as `GET /pets/{id}`."),
  arguments: z.optional(z.record(z.string(), json)),
  server: optional(z.string(), "The base URL of an HTTP call."),
  variables: optional(texts, "Values for the server's variables."),
  headers: optional(
    z.record(
      z.string(),
      z.union([z.string(), z.array(z.string()), z.null()], "A header is a string, a list of strings or null"),
    ),
    "More headers. A list is sent as several rows, and null leaves out one of the source's.",
  ),
  credentials,
  mediaType: optional(z.string(), "The media type of the request body."),
  accept: optional(z.string(), "The media type to ask for."),
  argv: optional(z.array(z.string()), "Replaces what the arguments would add to an MTP program's argv."),
  env: optional(texts, "More environment variables for an MTP program."),
  token: optional(secret, "Sent in an MTP program's `envVar`."),
  timeoutMs: z.optional(z.int().check(z.positive())),
  expectStatus: optional(z.int().check(z.gte(100), z.lte(599)), "The HTTP status that passes. Unset, any under 400."),
  expect: z.optional(
    z.strictObject({
      outcome: optional(z.enum(["valid", "invalid", "unchecked", "tool-error"]), "The one verdict that passes."),
      values: optional(z.record(pointer, json), "Values that the reply must hold, by JSON Pointer."),
    }),
  ),
  capture: optional(
    z.record(z.string().check(z.regex(/^\w+$/, "A name has only letters, digits and underscores")), pointer),
    "Names for values of the reply, by JSON Pointer. Later calls can use them.",
  ),
});

const mapping = z.strictObject({
  source: about(name, "The source of the tools."),
  schemas: about(name, "The source of the schemas."),
  tools: about(z.record(z.string(), z.array(z.string())), "For each tool, schema names or routes."),
});

export const PROJECT_VERSION = 1;

export const projectShape = z.strictObject({
  $schema: z.optional(z.string()),
  plainVariables: optional(z.array(z.string()), "Variables that hold no secret, and are not masked in reports."),
  version: z.literal(PROJECT_VERSION),
  sources: z.record(z.string(), source),
  calls: z.array(call),
  mappings: optional(z.array(mapping), "Schemas for MCP tools that declare none."),
});

export type Project = z.infer<typeof projectShape>;
export type SavedSource = z.infer<typeof source>;
export type SavedCall = z.infer<typeof call>;
