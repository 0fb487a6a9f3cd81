import type { StoredOAuthClientInformation, StoredOAuthTokens, Transport } from "@modelcontextprotocol/client";
import type { JsonObject } from "../../../app/core/json/value.ts";
import type {
  Answer,
  Channel,
  ListName,
  OAuthClient,
  Progress,
  Question,
  TransportName,
} from "../../../app/core/mcp/model.ts";
import type { Finding } from "../../../app/core/model.ts";
import { Problem } from "../../../app/core/problem.ts";
import type { HttpRefusal, RawReply } from "../../../app/core/verdict/model.ts";
import type { Program } from "../../../app/core/wire/origin.ts";
import type { Environment } from "../process-environment.ts";

/** Without `protocol`, the newest revision that the server speaks is used. `roots` are paths or `file:` URLs. */
type Choices = { protocol?: string; roots?: string[] };

export type HttpTarget = Choices & {
  kind: "mcp-http";
  url: string;
  headers?: Record<string, string>;
  oauth?: OAuthClient;
};

export type McpTarget = ({ kind: "mcp-stdio"; program: Program } & Choices) | HttpTarget;

/** What signing in has won. It lives in memory only; a restart that is given the same needs no new sign-in. */
export type Credentials = { client?: StoredOAuthClientInformation; tokens?: StoredOAuthTokens };

/** Takes the user to a sign-in page, and brings back the query of the callback that carried this `state`. */
export type SignInAgent = {
  redirectUrl: string;
  /** Filled by signing in. */
  credentials: Credentials;
  authorize(url: string, state: string, signal: AbortSignal): Promise<URLSearchParams>;
};

export type McpHooks = {
  /** Gives up connecting. */
  signal?: AbortSignal;
  /** What a server on stdio inherits its few variables from. */
  env?: Environment;
  /** For connecting, and for each list. */
  timeoutMs?: number;
  onTraffic?(channel: Channel, bytes: Uint8Array): void;
  onFinding?(finding: Finding): void;
  onListChanged?(list: ListName): void;
  /** The server went away by itself, after connecting. */
  onLost?(why: Finding): void;
  /** A request over HTTP got an answer, or with `trouble` found no server. A later one may find it again. */
  onContact?(trouble?: Finding): void;
  /** Without it, the server is told that this client cannot be asked. */
  ask?(question: Question, signal: AbortSignal): Promise<Answer>;
  /** Without it, a server that wants a sign-in is refused with a hint. */
  signIn?: SignInAgent;
};

export type CallOptions = { signal?: AbortSignal; timeoutMs?: number; onProgress?(progress: Progress): void };

export type McpConnection = {
  protocol: string;
  transport: TransportName;
  capabilities: JsonObject;
  /** Asks for every page of the tools, and returns the snapshot text that `loadSource` reads. */
  listText(): Promise<string>;
  /** Every page of another list, as the text of a JSON array. */
  list(name: Exclude<ListName, "tools">): Promise<string>;
  /** Rejects only for arguments that are no JSON object. No reply at all is a head of the kind `failed`. */
  call(name: string, argumentsText: string, options?: CallOptions): Promise<RawReply>;
  read(method: "resources/read" | "prompts/get", params: JsonObject, options?: CallOptions): Promise<RawReply>;
  /** The faults seen on this connection so far, such as logs on stdout or a looping cursor. */
  findings(): Finding[];
  /** The tokens that signing in has brought. */
  secrets(): string[];
  /** Resolves once the server's process is gone. */
  close(): Promise<void>;
};

/** A way to one server. */
export type Link = {
  name: TransportName;
  transport: Transport;
  close(): Promise<void> /** Closes it, but leaves the sign-in to the next link. */;
  endSession?(): Promise<void>;
};

/** A request that got no usable reply, and why. */
export class Failure extends Problem {
  readonly finding: Finding;
  readonly refusal: HttpRefusal | undefined;

  constructor(finding: Finding, refusal?: HttpRefusal) {
    super(finding.hint ? `${finding.message}\nHint: ${finding.hint}` : finding.message);
    this.finding = finding;
    this.refusal = refusal;
  }
}

/** No server was there to take the request. That is a state of the connection, and passes when one is. */
export class Unreachable extends Failure {}
