import type { OAuthClient } from "../mcp/model.ts";
import { MASK } from "../secrets/mask.ts";

/** A program and how to start it. `env` holds only the variables that the user named, and its values are secrets. */
export type Program = { command: string; args: string[]; cwd?: string; env?: Record<string, string> };

/** The folders that an MCP server is told to work in, as full paths or `file:` URLs. */
type Roots = { roots?: string[] };

type Endpoint = Roots & { url: string; headers?: Record<string, string>; oauth?: OAuthClient };

export const DEMO_NAMES = ["api", "mcp", "mtp"] as const;
export type DemoName = (typeof DEMO_NAMES)[number];

/** Where a source comes from. Header values are secrets. */
export type SourceOrigin = {
  /** Set on a demo, whose paths and port hold for this launch only. */
  demo?: DemoName;
  /** Its name in a client's config or a project file, or one that tells it from a twin. */
  label?: string;
  /** Another source has the same command or URL, so the label is part of this one's id. */
  isTwin?: boolean;
  /** The paths of OpenAPI Overlays, which are applied in this order. */
  overlays?: string[];
  /** Values in it that only the user's word marks as secrets, such as the password inputs of a client's config. */
  secrets?: string[];
} & (
  | { kind: "text" /** Pasted, dropped or piped. */; name: string; allowHosts?: string[] }
  | { kind: "file"; path: string; root?: string; allowHosts?: string[] }
  /** A description. When it is opened and proves to be an MCP endpoint, the origin becomes `mcp-http`. */
  | ({ kind: "url"; allowHosts?: string[] /** Where redirects led, without the query. */; movedTo?: string } & Endpoint)
  | ({ kind: "mcp-http"; protocol?: string } & Endpoint)
  | ({ kind: "mcp-stdio"; program: Program; protocol?: string } & Roots)
  | { kind: "mtp"; program: Program }
);

export type McpOrigin = Extract<SourceOrigin, { kind: "mcp-http" | "mcp-stdio" }>;

/** What can be asked for: an origin, or a demo by its name alone. */
export type SourceRequest = SourceOrigin | { kind: "demo"; demo: DemoName; overlays?: string[] };

export const isMcpOrigin = (origin: SourceRequest): origin is McpOrigin =>
  origin.kind === "mcp-http" || origin.kind === "mcp-stdio";

/** Whether the user must enter something again before this origin can be opened. */
export const lacksSecrets = (origin: SourceOrigin): boolean => JSON.stringify(origin).includes(MASK);
