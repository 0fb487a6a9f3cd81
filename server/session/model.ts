import type { Call, PreparedCall } from "../../app/core/call/model.ts";
import type { EnteredSettings } from "../../app/core/call/settings.ts";
import type { Progress } from "../../app/core/mcp/model.ts";
import type { Catalog, Tool } from "../../app/core/model.ts";
import type { Reader, Source, SourceInput } from "../../app/core/sources/load.ts";
import type { Contract, Judgement, JudgeOptions, RawReply, ReplyHead } from "../../app/core/verdict/model.ts";
import type { SourceOrigin } from "../../app/core/wire/origin.ts";
import type { McpHooks } from "../runners/mcp/model.ts";
import type { Files } from "../runners/payload.ts";
import type { Environment } from "../runners/process-environment.ts";

export type SessionProgress =
  | { step: "opening" | "restarting"; name: string }
  /** `reported` is what an MCP server says of its own progress. */
  | { step: "calling"; toolId: string; reported?: Progress };

export type SessionOptions = {
  /** Gives up opening, and cancels every call. */
  signal?: AbortSignal;
  /** Programs inherit a few of these variables, such as `PATH`. Saved calls look theirs up here. */
  env: Environment;
  onProgress?(progress: SessionProgress): void;
  /** The bytes of a `text` request. */
  readText?(): Promise<Uint8Array>;
  /** Takes the user to a sign-in page. Without it, a server that wants a sign-in is refused with a hint. */
  showSignIn?(url: string): Promise<unknown>;
  onTraffic?: McpHooks["onTraffic"];
};

export type CallOptions = JudgeOptions & {
  /** Cancels this call alone. */
  signal?: AbortSignal;
  /** The bytes behind `{"$file": name}`. Without it, no file is sent. */
  files?: Files;
  /** Is told of secrets that arise during the call, such as an OAuth access token. */
  onSecret?(value: string): void;
  /** A stream of events or lines is cut after so long, and what came of it is the reply. */
  streamMs?: number;
  /** Replaces the tool's own. */
  contract?: Contract;
};

export type JudgedReply = RawReply & { raw: string; judgement: Judgement };

export type JudgeTarget = { tool: string } | { name: string };

export type Session = {
  catalog: Catalog;
  source: Source;
  origin: SourceOrigin;
  /** What the source was loaded from, for those who load it again with changes. */
  input: SourceInput;
  reader?: Reader;
  /** Whether it is connected to an MCP server. */
  isLive: boolean;
  /** Builds a call and sends nothing. Rejects with a `Problem` when no request can be built. */
  prepare(tool: Tool, argumentsText: string, entered?: EnteredSettings): Promise<PreparedCall>;
  /**
   * Makes a call and judges its reply; no reply is a `failed` one. Calls may overlap. An MCP server that has gone away
   * is started again, once for all calls that wait for it. No call is ever sent twice.
   */
  call(tool: Tool, call: Call, options: CallOptions): Promise<JudgedReply>;
  /** Judges a reply from elsewhere. One that takes too long is `unchecked`. */
  judge(target: JudgeTarget, head: ReplyHead, text: string, options: JudgeOptions): Promise<Judgement>;
  /** Stops an MCP server that hangs. Calls under way fail, and the next one starts it again. */
  disconnect(): Promise<void>;
  /** Cancels the calls under way, and resolves once all that was started is gone. */
  close(): Promise<void>;
};
