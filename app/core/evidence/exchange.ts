import type { Pair } from "../call/model.ts";
import type { RawReply, Verdict } from "../verdict/model.ts";

/** One call that was made, with its reply: a line of a recording, an entry of a HAR file or a run of the history. */
export type Exchange = RawReply & {
  time: number;
  /** The tool that the caller meant, where it is known. For MCP it is the name on the wire. */
  toolId?: string;
  /** An HTTP call's method and whole URL. */
  http?: { method: string; url: string };
  /** The call's arguments as JSON, where they are known. */
  argumentsText?: string;
  /** What else was sent, where the call was seen from outside. It shows what the secrets are, and is never recorded. */
  request?: { headers: Pair[]; text?: string };
  /** A sweep made the arguments up, so a refusal is no fault of the server's. */
  guess?: boolean;
  /** Reached before anything was masked. */
  verdict?: Pick<Verdict, "outcome"> & { summary?: string };
};

export type SeenCall = Exchange & {
  /** The reply had a body that the file does not hold, so it shows nothing about a schema. */
  bodyLost?: boolean;
};

/** A recording or a HAR file. It is read as a stream, and more than once. A browser's `File` is one. */
export type EvidenceFile = { name: string; stream(): ReadableStream<Uint8Array> };
