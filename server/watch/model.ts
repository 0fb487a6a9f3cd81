// What the thread that forwards tells the thread that checks.
import type { Channel } from "../../app/core/mcp/model.ts";
import type { JudgeOptions } from "../../app/core/verdict/model.ts";

export type CheckerSettings = JudgeOptions & {
  /** The open recording, if one is made. Threads share file descriptors. */
  recording?: { descriptor: number; path: string };
  secrets: string[];
  /** Shared by both threads, with the counts that `Count` names. */
  counts: Int32Array;
};

/** The bytes that wait to be read, those of replies that wait to be judged, and the number of those replies. */
export const Count = { unread: 0, unjudgedBytes: 1, unjudged: 2 } as const;

export type StreamHead = {
  channel: Channel;
  /** One message to a line, to an event, or to the whole stream. */
  framing: "lines" | "events" | "body";
  scope: string;
  /** Of an HTTP request: its path, its revision header and the credentials in its headers. */
  path?: string;
  protocol?: string;
  secrets?: string[];
};

export type Observation =
  | { type: "open"; stream: number; head: StreamHead }
  | { type: "data"; stream: number; bytes: Uint8Array; time: number }
  | { type: "end"; stream: number; time: number }
  | { type: "scope-end"; scope: string; why: string; time: number }
  /** Part of a log was not copied. */
  | { type: "gap"; stream: number }
  | { type: "finish" };

/** `report` is ready to print. */
export type CheckerReply = { type: "report"; text: string } | { type: "finished" };
