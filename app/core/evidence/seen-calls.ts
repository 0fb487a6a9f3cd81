// Reads a file of either kind, which its first characters tell.
import { LIMITS } from "../limits.ts";
import { Conversation } from "../mcp/conversation.ts";
import { callsEndedBy } from "../mcp/recording.ts";
import { Problem } from "../problem.ts";
import { refuseUnreadable } from "../text/document.ts";
import type { EvidenceFile, SeenCall } from "./exchange.ts";
import { isRecording, readLine } from "./recording-lines.ts";

const START = 200;
/** A reply at the size limit, as base64 or with its quotes escaped, and yet a string that JavaScript can hold. */
const LONGEST_LINE = 1.9 * LIMITS.bytes;

export async function* callsIn(file: EvidenceFile): AsyncGenerator<SeenCall> {
  let start = "";
  for await (const text of textsOf(file)) {
    start += text;
    if (start.length >= START) break;
  }
  refuseUnreadable(start, file.name);
  if (start.trim() === "") throw new Problem(`${file.name} is empty.`);
  if (!isRecording(start)) return yield* (await import("./har.ts")).callsInHar(file.name, textsOf(file));
  const conversation = new Conversation();
  for await (const lines of linesOf(file)) {
    yield* lines.flatMap((text) => readLine(text) ?? []).flatMap((line) => callsEndedBy(line, conversation));
  }
}

/** Safari cannot iterate over a stream. */
async function* textsOf(file: EvidenceFile): AsyncGenerator<string> {
  const reader = file.stream().getReader();
  const decoder = new TextDecoder();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      yield decoder.decode(read.value, { stream: true });
    }
  } finally {
    await reader.cancel().catch(() => {});
  }
}

async function* linesOf(file: EvidenceFile): AsyncGenerator<string[]> {
  let unfinished = "";
  for await (const text of textsOf(file)) {
    const lines = text.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    if (unfinished.length > LONGEST_LINE) throw new Problem(`${file.name} has a line longer than any reply may be.`);
    yield lines;
  }
  yield [unfinished];
}
