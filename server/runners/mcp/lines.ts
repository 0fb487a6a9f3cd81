import { LIMITS } from "../../../app/core/limits.ts";

const LF = 0x0a;
const CR = 0x0d;

/** Cuts a stream of bytes into lines in linear time. A line over the size limit is reported once, and skipped. */
export function lineSplitter(onLine: (line: Buffer) => void, onOverflow: () => void) {
  let parts: Buffer[] = [];
  let size = 0;

  function keep(part: Buffer): void {
    const fitted = size <= LIMITS.bytes;
    size += part.length;
    if (size <= LIMITS.bytes) parts.push(part);
    else if (fitted) {
      parts = [];
      onOverflow();
    }
  }

  function endLine(): void {
    const line = parts.length > 1 ? Buffer.concat(parts) : parts[0];
    [parts, size] = [[], 0];
    const content = line?.at(-1) === CR ? line.subarray(0, -1) : line;
    if (content?.length) onLine(content);
  }

  function write(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(LF); end >= 0; end = chunk.indexOf(LF, start)) {
      keep(chunk.subarray(start, end));
      endLine();
      start = end + 1;
    }
    if (start < chunk.length) keep(chunk.subarray(start));
  }

  /** Bytes were left out here, so the line under way is dropped. Half a line could be half a secret. */
  function skip(): void {
    [parts, size] = [[], Number.POSITIVE_INFINITY];
  }
  return { write, skip, end: endLine };
}
