import type { Request } from "../call/model.ts";
import { shellWords } from "../call/shell.ts";
import type { Outcome, ReplyHead } from "../verdict/model.ts";
import type { Sent } from "./sent.ts";

/** What the history lists of one run. It is small, and its secrets are masked. */
export type Entry = {
  id: string;
  sourceId: string;
  sourceName: string;
  toolId: string;
  startedAt: number;
  /** The origin or the program that the call went to. An MCP call goes to its source. */
  destination?: string;
  /** An HTTP call's method and URL, or an MTP call's whole command. */
  request?: string;
  /** The arguments, or with `argumentsCut` their start. */
  arguments: string;
  argumentsCut?: boolean;
  /** Unset in runs that version 0.1.0 stored, and in those from a recording. */
  sent?: Sent;
  /** Unset until the reply has come. */
  end?: {
    outcome: Outcome;
    status?: string;
    elapsedMs?: number;
    bytes: number;
    /** The start of the reply, or why there is none. */
    excerpt: string;
    /** Whether masking changed the reply, which may then be judged otherwise. */
    masked: boolean;
    /** A kept reply is its head and verdict as JSON, then its body, from this byte on. Unset when the reply is not kept. */
    bodyStart?: number;
  };
};

export const HISTORY_LIMITS = { runs: 1000, replyBytes: 50e6, allReplyBytes: 500e6, excerpt: 1000 } as const;

export const excerptOf = (text: string): string =>
  text
    .slice(0, HISTORY_LIMITS.excerpt * 4)
    .replace(/\s+/g, " ")
    .slice(0, HISTORY_LIMITS.excerpt);

export function requestLine(request: Request): string | undefined {
  if (request.kind === "http") return `${request.method} ${request.url}`;
  return request.kind === "mtp" ? shellWords([request.program.command, ...request.program.args]) : undefined;
}

export function statusOf(head: ReplyHead): string | undefined {
  if (head.kind === "http") return String(head.status);
  return head.kind === "mtp" ? (head.signal ?? `exit ${head.exitCode}`) : undefined;
}

/** The entries that hold every word. */
export function searchEntries(entries: Entry[], query: string): Entry[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return entries;
  return entries.filter(({ toolId, sourceName, request, end, arguments: given }) => {
    const parts = [toolId, sourceName, request, given, end?.status, end?.excerpt];
    const text = parts.join("\n").toLowerCase();
    // From its start only, or "valid" would find every invalid run.
    const isOutcome = (word: string) =>
      end?.outcome.startsWith(word) || (word === "error" && end?.outcome === "tool-error");
    return words.every((word) => isOutcome(word) || text.includes(word));
  });
}

/** What to let go of, given entries with the newest first: whole runs past the count, and replies past the bytes. */
export function overflowOf(entries: Entry[]): { runs: Entry[]; bodies: Entry[] } {
  let bytes = 0;
  const bodies = entries.slice(0, HISTORY_LIMITS.runs).filter(({ end }) => {
    if (!end?.bodyStart) return false;
    bytes += end.bytes;
    return bytes > HISTORY_LIMITS.allReplyBytes;
  });
  return { runs: entries.slice(HISTORY_LIMITS.runs), bodies };
}
