import type { Json } from "../json/value.ts";
import type { Finding, Place } from "../model.ts";
import type { Bundle } from "../schema/model.ts";

export type Outcome = "valid" | "invalid" | "unchecked" | "tool-error" | "failed";

/** All that is known of a reply besides its bytes. */
export type ReplyHead = {
  elapsedMs?: number;
  /** What the runner saw on the wire, such as logs on stdout. For `failed`, the first one says why. */
  findings?: Finding[];
  /** Secrets were left out of it, so each mask in it stands for a value that is unknown. */
  masked?: boolean;
  /** The charset that its bytes had to be in, and are not. `decodeReply` sets it. */
  notEncodedAs?: string;
} & (
  | { kind: "mcp"; protocol: string }
  | { kind: "http"; status: number; statusText: string; headers: [name: string, value: string][] }
  | { kind: "mtp"; exitCode: number | null; signal?: string; stderr: string }
  /** Typed or read from a file. For an MCP tool it may be the bare value, a result or a whole JSON-RPC message. */
  | { kind: "pasted"; status?: string; mediaType?: string }
  | { kind: "failed"; refusal?: HttpRefusal }
);

/** The HTTP status that an MCP server gave in place of a reply. */
export type HttpRefusal = { status: number; retryAfter?: string };

/** What a runner hands back: the JSON-RPC message, the HTTP body or stdout, untouched. */
export type RawReply = { head: ReplyHead; body: Uint8Array };

/** How a file says such things as "or null". */
export type Notation = "swagger" | "openapi-3.0" | "json-schema";

export type Language = "python" | "javascript" | "go" | "java" | "dotnet" | "php" | "ruby";

/** What hints are worded by. It changes no verdict. */
export type Setting = {
  /** Of the tool whose reply this is. Unset for a value that is no reply. */
  kind?: "mcp" | "http" | "mtp";
  notation?: Notation;
  /** The server's, where its headers or its schemas show it. */
  language?: Language;
  /** The reply's status says that the call failed. */
  isFailure?: boolean;
};

/** What one reply is held to. Plain data, so that it can travel to the worker that judges. */
export type Contract = {
  kind: "mcp" | "http" | "mtp" | "schema";
  toolId?: string;
  protocol?: string;
  /** The documented status and media type that apply. */
  status?: string;
  mediaType?: string;
  /** Absent when nothing describes the reply. */
  schema?: Bundle;
  /** An MCP tool's own output schema as the server wrote it, which is what clients compile. */
  written?: Json;
  /** Whether `schema` describes each item of a sequence, not the whole. */
  eachItem?: boolean;
  /** Describes the sequence as a list, beside a `schema` for each item. */
  whole?: Bundle;
  setting?: Setting;
  /** An empty body is right, by the method, the status or the description. */
  bodiless?: boolean;
  headers?: { name: string; required: boolean; schema?: Bundle }[];
  /** The schema comes from another source, so JSON in an MCP text block is judged too. */
  borrowed?: boolean;
  /** Why the schema cannot be trusted at all. */
  broken?: Finding[];
  /** What the status or media type alone shows, such as an undocumented status. */
  findings: Finding[];
};

export type JudgeOptions = {
  formats: "assert" | "ignore";
  /** Set from the reply's head. */
  masked?: boolean;
};

/** What `--json` prints and the page shows. */
export type Verdict = {
  outcome: Outcome;
  /** Why it is `unchecked` or `failed`, or the tool's own words for `tool-error`. */
  reason?: string;
  /** Set when it is `unchecked` only because no schema describes the reply. */
  noSchema?: boolean;
  findings: Finding[];
};

/** One cause, with what a finding leaves out. */
export type Fault = {
  finding: Finding;
  /** Its places, up to `MOST_PLACES` for the whole value. The finding counts them all. */
  pointers: string[];
  /** The failed keyword and the place of its schema, where a schema is at fault. */
  keyword?: string;
  at?: Place;
  /** For a wrong type, the outermost schema of the value: the field, where `at` is the definition that it refers to. */
  usedAt?: Place;
};

/** A verdict with the values behind it, for the reply tree and for suggested changes. */
export type Judgement = Verdict & {
  /** The value that data pointers lead into. A sequence is an array of its items. */
  value?: Json;
  /** The MCP result around `value`. */
  envelope?: Json;
  /** In the order of `findings`. */
  faults: Fault[];
};
