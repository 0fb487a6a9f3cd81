// A call, ready to be made. It is plain JSON, so the page and the command line hand the same thing to the runners.

import type { Marks } from "../secrets/classify.ts";
import type { ReplyHead } from "../verdict/model.ts";
import type { Program } from "../wire/origin.ts";

export type Pair = [name: string, value: string];

/** Text, or the file that `{"$file": "photo.png"}` names in the arguments. */
export type Payload = { text: string } | { file: string };

export type Part = Payload & { name: string; contentType?: string; filename?: string };

export type HttpRequest = {
  kind: "http";
  method: string;
  /** Encoded already, and sent as it stands. */
  url: string;
  headers: Pair[];
  /** Parts are sent as multipart content; the runner adds the boundary to `Content-Type`. */
  body?: Payload | { parts: Part[] };
  basic?: { username: string; password: string };
  /** OAuth client credentials, which the runner exchanges for a bearer token. */
  grant?: Grant;
};

export type Grant = { tokenUrl: string; clientId: string; clientSecret: string; scopes: string[] };

/** `program.args` is the whole argv: the program's own arguments, the command's words, flags and positionals. */
export type MtpRequest = { kind: "mtp"; program: Program; stdin?: Payload };

export type McpRequest = { kind: "mcp"; name: string; argsText: string };

export type Request = HttpRequest | MtpRequest | McpRequest;

export type Call = Request & {
  timeoutMs: number;
  /** Every secret value in the request, to be masked in whatever is kept of it and of its reply. */
  secrets: string[];
};

/** What the user enters for one security scheme. Its type decides which fields are read. */
export type Credential = {
  /** An API key, or a bearer token. */
  token?: string;
  username?: string;
  password?: string;
  clientId?: string;
  clientSecret?: string;
  /** Separated by spaces. Unset, they are the operation's own. */
  scope?: string;
  /** Fixed when the client secret is entered, so that a changed description cannot send it elsewhere. */
  tokenUrl?: string;
};

/** What the user entered for one origin or program. It is used for no other. */
export type Bound = {
  /** By the name of the security scheme. */
  credentials?: Record<string, Credential>;
  headers?: Pair[];
  env?: Pair[];
  /** Sent in an MTP program's `envVar`. */
  token?: string;
};

/** All that shapes a call besides its tool and arguments. */
export type CallSettings = {
  /** A URL, perhaps with `{variables}`. Unset, it is the tool's first server. */
  server?: string;
  variables?: Record<string, string>;
  /** Where the description came from, which a relative server is relative to. */
  address?: string;
  /** Of the request body. */
  mediaType?: string;
  accept?: string;
  program?: Program;
  /** Replaces all that the arguments would add to an MTP program's argv. */
  argv?: string[];
  timeoutMs?: number;
  /** By `bindingOf` the request. */
  bound?: Record<string, Bound>;
  /** Names of environment variables that the user has marked as no secret. */
  plainVariables?: string[];
  marks?: Marks;
};

export type PreparedCall = {
  call: Call;
  /** The request with every secret masked, short ones too: the only form to show, store or export. */
  shown: Request;
  /** The arguments, masked likewise. */
  shownArguments: string;
  /** The origin or the program that the call goes to; an MCP call goes to its source. */
  destination?: string;
  /** What is odd about a call that can still be sent. */
  warnings: string[];
};

/** What `GET /api/runs/:id` answers once the run has ended. The body is at `/api/runs/:id/body`. */
export type RunEnd = { head: ReplyHead; secrets: string[] };
