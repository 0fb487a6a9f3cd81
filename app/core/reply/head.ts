import { essenceOf, isEventStream, isJsonLines } from "../text/media-type.ts";
import { duration } from "../text/units.ts";
import { mediaTypeOf } from "../verdict/head.ts";
import type { ReplyHead } from "../verdict/model.ts";

/** What a reply's head says, in a few short phrases: its status or exit code, and its time. */
export function describeHead(head: ReplyHead): string[] {
  const { elapsedMs } = head;
  return [endingOf(head), elapsedMs === undefined ? undefined : duration(elapsedMs)].filter(
    (part) => part !== undefined,
  );
}

function endingOf(head: ReplyHead): string | undefined {
  if (head.kind === "http") return `${head.status} ${head.statusText}`.trim();
  if (head.kind === "mtp")
    return head.exitCode === null ? `ended by ${head.signal ?? "a signal"}` : `exit code ${head.exitCode}`;
  if (head.kind === "mcp") return `MCP ${head.protocol}`;
  return head.kind === "pasted" ? "pasted" : undefined;
}

/** Without its parameters, in lower case. */
export function essentialType(head: ReplyHead): string | undefined {
  const mediaType = mediaTypeOf(head);
  return mediaType && essenceOf(mediaType);
}

/** Whether the body is JSON Lines or an event stream, whose items are judged as one array. */
export function isSequence(head: ReplyHead, documented: string | undefined): boolean {
  const mediaType = mediaTypeOf(head) ?? documented ?? "";
  return isJsonLines(mediaType) || isEventStream(mediaType);
}
