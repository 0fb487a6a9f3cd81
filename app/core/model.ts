// What a source offers. All of it is plain JSON; `Json` values need `stringifyJson` to cross a boundary exactly.
import type { Json } from "./json/value.ts";

/**
 * A place in the user's own files: a JSON Pointer into the main document (`/definitions/Pet`), or another
 * file's address, `#` and a pointer (`models/pet.yaml#/Pet`). `childPointer` extends either form.
 */
export type Place = string;

export type Severity = "error" | "warning" | "info";

export type Finding = {
  rule: string;
  severity: Severity;
  /** What is wrong, with the value seen and the value expected. */
  message: string;
  /** The likely cause, and the fix. */
  hint?: string;
  toolId?: string;
  schemaPointer?: Place;
  /** The first 100 places with this same fault. */
  dataPointers?: string[];
  /** All of them. */
  count?: number;
  /** Of a breaking change: a whole value that one version accepts and the other refuses. */
  example?: Json;
};

export type Catalog = {
  title: string;
  version?: string;
  description?: string;
  /** The format and its version, for people: "Swagger 2.0", "MCP 2025-11-25". */
  format: string;
  schemas: NamedSchema[];
  /** Broken parts met while listing the tools. Those inside schemas come from `schemaFindings`. */
  findings: Finding[];
} & (
  | { kind: "openapi"; tools: HttpTool[]; servers: Server[]; securitySchemes: Record<string, SecurityScheme> }
  | { kind: "mcp"; tools: McpTool[] /** Unknown for a saved list that names none. */; protocol?: string }
  | { kind: "mtp"; tools: MtpTool[]; auth?: MtpAuth }
  | { kind: "schema"; tools: never[] }
);

export type NamedSchema = { name: string; at: Place };

export type Tool = HttpTool | McpTool | MtpTool;

type ToolBase = {
  /** Unique in its catalog. */
  id: string;
  title?: string;
  description?: string;
  deprecated?: boolean;
  /** What the list groups it under: an operation's first tag. */
  group?: string;
  /** Whether a call may change things, by the tool's annotations or method; unset where nothing says. */
  changesThings?: boolean;
  at: Place;
  outputs: Output[];
};

/** A schema for some content. Without `schema` and `itemSchema`, the content is undescribed. */
export type Content = {
  mediaType?: string;
  schema?: Place;
  /** Describes each item of a sequence, such as JSON Lines or an event stream. */
  itemSchema?: Place;
  /** Places of example values. */
  examples?: Place[];
};

/** One thing that a tool can return. An operation has one for each status and media type; other tools have one. */
export type Output = Content & {
  /** `200`, `2XX` or `default`. */
  status?: string;
  description?: string;
  headers?: { name: string; description?: string; required?: boolean; schema?: Place }[];
};

export type McpTool = ToolBase & {
  kind: "mcp";
  /** The name on the wire; `id` differs from it only when the name is missing or repeated. */
  name: string;
  inputSchema?: Place;
};

export type HttpTool = ToolBase & {
  kind: "http";
  /** Upper case. */
  method: string;
  /** The path template, or a webhook's name. */
  path: string;
  /** `GET /pets/{id}`. A webhook has none, and cannot be called. */
  route?: string;
  parameters: Parameter[];
  /** Sent from the `body` argument. Swagger's `formData` parameters are its properties. */
  body?: { required: boolean; description?: string; contents: BodyContent[] };
  /** The operation's own servers, or its path's, or the catalog's. */
  servers: Server[];
  /** Alternatives; each maps the schemes that it needs to their scopes. */
  security: Record<string, string[]>[];
};

/** How a value is written. Swagger's `collectionFormat` is translated; `tsv` becomes `tabDelimited`. */
export type Serialization = { style: string; explode: boolean; allowReserved?: boolean };

export type Parameter = Serialization & {
  /** Its key in the arguments: the name, or `query.id` when names clash. */
  key: string;
  name: string;
  in: "path" | "query" | "header" | "cookie" | "querystring";
  required: boolean;
  description?: string;
  deprecated?: boolean;
  /** Set when the value is sent as content of this type instead of in a style. */
  mediaType?: string;
  schema?: Place;
  examples?: Place[];
};

export type BodyContent = Content & {
  mediaType: string;
  /** By property, for form and multipart bodies. */
  encoding?: Record<string, Partial<Serialization> & { contentType?: string }>;
  /** Swagger's `formData` parameters, which stand in for `schema`. */
  fields?: { name: string; required: boolean; schema: Place }[];
};

/** `url` may be relative to the description's own address, and may hold `{variables}`. */
export type Server = {
  url: string;
  description?: string;
  variables?: Record<string, { default: string; enum?: string[]; description?: string }>;
};

export type SecurityScheme = { description?: string } & (
  | { type: "apiKey"; name: string; in: "header" | "query" | "cookie" }
  | { type: "basic" }
  | { type: "bearer" }
  /** `tokenUrl` is that of the client credentials flow, where there is one. */
  | { type: "oauth2"; tokenUrl?: string; scopes: string[] }
  | { type: "other"; name: string }
);

export type MtpTool = ToolBase & {
  kind: "mtp";
  /** The words between the program and its arguments; none for `_root`. */
  words: string[];
  /** Go's stray `flags` positional is left out. */
  args: MtpArgument[];
  stdin?: Content & { description?: string };
  examples: { command: string; description?: string; output?: string; at: Place }[];
  auth?: { required: boolean; scopes: string[] };
};

export type MtpArgument = {
  name: string;
  type: string;
  description?: string;
  required: boolean;
  default?: Json;
  values?: Json[];
};

export type MtpAuth = {
  required: boolean;
  envVar?: string;
  providers: { id: string; type?: string; displayName?: string; instructions?: string }[];
};
