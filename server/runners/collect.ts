import type { Readable } from "node:stream";
import { failedReply } from "../../app/core/call/failure.ts";
import { LIMITS } from "../../app/core/limits.ts";
import { Problem } from "../../app/core/problem.ts";
import type { RawReply } from "../../app/core/verdict/model.ts";

/** Adds a stream's chunks to `chunks`, which the caller keeps, so that what arrived is at hand when reading fails. */
export async function collect(stream: AsyncIterable<Buffer>, chunks: Buffer[], limit = LIMITS.bytes): Promise<void> {
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > limit) throw new Problem(`The reply is larger than the limit of ${limit / 2 ** 20} MB.`);
    chunks.push(chunk);
  }
}

/** The start of a reply that outgrew the limit is enough to see what it was. */
export const tooLarge = ({ message }: Problem, chunks: Buffer[]): RawReply =>
  failedReply({ rule: "reply-too-large", message }, Buffer.concat(chunks, 64 * 1024));

const KEPT_CHARACTERS = 64 * 1024;

/** Reads a log to its end and keeps only the last of it, so a flood costs no memory. Returns a reader of that tail. */
export function keepTail(stream: Readable): () => string {
  const decoder = new TextDecoder();
  let tail = "";
  let dropped = 0;
  stream.on("data", (chunk: Buffer) => {
    tail += decoder.decode(chunk, { stream: true });
    dropped += Math.max(0, tail.length - KEPT_CHARACTERS);
    tail = tail.slice(-KEPT_CHARACTERS);
  });
  return () => {
    if (dropped === 0) return tail;
    // Half a line could be half a secret, which masking would miss.
    const start = tail.slice(0, KEPT_CHARACTERS / 2).indexOf("\n") + 1;
    return `[${dropped + start} earlier characters were dropped]\n${tail.slice(start)}`;
  };
}
