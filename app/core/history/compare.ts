// What differs between two runs, as a list of places. Key order and layout are no difference.
import { diffLines } from "diff";
import type { Request } from "../call/model.ts";
import { equalJson } from "../json/equal.ts";
import { childPointer, valueAt } from "../json/pointer.ts";
import { stringifyJson, tryParseJson } from "../json/text.ts";
import { asObject, isObject, type Json, type JsonObject, own } from "../json/value.ts";
import { isMasked, MASK } from "../secrets/mask.ts";
import { preview } from "../text/phrases.ts";
import type { ReplyHead } from "../verdict/model.ts";
import type { Entry } from "./entry.ts";
import { headerValues, requestValue } from "./request-value.ts";

/** A side is unset where that run has nothing. */
type Difference = { at: string; before?: string; after?: string };

/** The first differences, and how many there are. */
export type Differences = { list: Difference[]; count: number /** Why there may be more. */; unknown?: string };

export type Comparison = Record<"request" | "arguments" | "head" | "reply", Differences | undefined>;

/** `body` is unset when the reply was not kept. `exact` has the secrets, while the tab that sent them is open. */
export type Side = {
  entry?: Entry;
  argumentsText: string;
  exact?: { argumentsText?: string; request?: Request };
  head?: ReplyHead;
  body?: Uint8Array;
};

const MOST_LISTED = 200;
const ROOM = 200;

export function compareRuns(a: Side, b: Side): Comparison {
  const isMcp = a.head?.kind === "mcp" || b.head?.kind === "mcp";
  return {
    request: compareRequests(a, b),
    arguments: compareArguments(a, b),
    head: a.head && b.head && compareValues(headValue(a.head), headValue(b.head)),
    reply: a.body && b.body && compareBodies(a.body, b.body, isMcp),
  };
}

function headValue(head: ReplyHead): JsonObject {
  if (head.kind === "mtp") return { exitCode: head.exitCode, signal: head.signal ?? null, stderr: head.stderr };
  if (head.kind === "failed") return { failure: head.findings?.[0]?.message ?? "" };
  if (head.kind !== "http") return {};
  return { status: head.status, headers: headerValues(head.headers) };
}

function compareRequests(
  { entry: a, exact: exactA }: Side,
  { entry: b, exact: exactB }: Side,
): Differences | undefined {
  if (!a || !b) return undefined;
  const isBrief = !a.sent || !b.sent;
  const masked = [a, b].map((entry) => requestValue(entry, entry.sent?.request, isBrief));
  const found = withSecrets(
    masked,
    exactA && exactB && [requestValue(a, exactA.request, isBrief), requestValue(b, exactB.request, isBrief)],
  );
  return isBrief && (a.request || b.request) ? { ...found, unknown: "headers were not kept" } : found;
}

function compareArguments(a: Side, b: Side): Differences {
  const masked = [a, b].map(({ argumentsText }) => tryParseJson(argumentsText));
  if (masked.includes(undefined)) return compareTexts(a.argumentsText, b.argumentsText);
  return withSecrets(
    masked,
    a.exact && b.exact && [a, b].map((side) => tryParseJson(side.exact?.argumentsText ?? side.argumentsText)),
  );
}

/** Two secrets that differ are a difference, and neither is shown. */
function withSecrets([a = null, b = null]: (Json | undefined)[], exact?: (Json | undefined)[]): Differences {
  const found = compareValues(a, b);
  if (!exact)
    return [a, b].every((each) => isMasked(stringifyJson(each)))
      ? { ...found, unknown: "secrets were not kept" }
      : found;
  const listed = new Set(found.list.map(({ at }) => at));
  const hidden = compareValues(exact[0] ?? null, exact[1] ?? null).list.flatMap(({ at }) => {
    const value = valueAt(a, at);
    if (listed.has(at) || !isMasked(value)) return [];
    return { at, before: preview(value ?? MASK, ROOM), after: `${preview(value ?? MASK, ROOM)}, with another secret` };
  });
  return { list: [...found.list, ...hidden], count: found.count + hidden.length };
}

function compareBodies(a: Uint8Array, b: Uint8Array, isMcp: boolean): Differences {
  if (a.length === b.length && a.every((byte, index) => byte === b[index])) return { list: [], count: 0 };
  const [before = "", after = ""] = [a, b].map((bytes) => new TextDecoder().decode(bytes));
  if (before !== after && !before.includes("\0") && !after.includes("\0")) return compareTexts(before, after, isMcp);
  return { list: [{ at: "bytes", before: `${a.length} bytes`, after: `${b.length} other bytes` }], count: 1 };
}

function compareTexts(a: string, b: string, isMcp = false): Differences {
  const [before, after] = [a, b].map(tryParseJson);
  if (before === undefined || after === undefined) return compareLines(a, b);
  // Each call has a JSON-RPC id of its own.
  const message = (value: Json): Json => ({ ...asObject(value), id: null });
  return isMcp ? compareValues(message(before), message(after)) : compareValues(before, after);
}

function compareValues(first: Json, second: Json): Differences {
  const found: Differences = { list: [], count: 0 };
  function visit(at: string, a: Json | undefined, b: Json | undefined): void {
    if (isObject(a) && isObject(b)) {
      for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
        visit(childPointer(at, key), own(a, key), own(b, key));
      }
    } else if (Array.isArray(a) && Array.isArray(b)) {
      const shared = sharedEnd(a, b);
      const item = (list: Json[], index: number) => (index < list.length - shared ? list[index] : undefined);
      for (let index = 0; index < Math.max(a.length, b.length) - shared; index++) {
        visit(childPointer(at, index), item(a, index), item(b, index));
      }
    } else if (!equalJson(a, b) && found.count++ < MOST_LISTED) found.list.push({ at, ...shown(a, b) });
  }
  visit("", first, second);
  return found;
}

/** How many last items two lists of unlike length share, so that one inserted row is one difference. */
function sharedEnd(a: Json[], b: Json[]): number {
  const most = a.length === b.length ? 0 : Math.min(a.length, b.length);
  let shared = 0;
  while (shared < most && equalJson(a.at(-1 - shared), b.at(-1 - shared))) shared++;
  return shared;
}

/** Long texts are shown from just before the place where they part. */
function shown(a: Json | undefined, b: Json | undefined): Omit<Difference, "at"> {
  let same = 0;
  if (typeof a === "string" && typeof b === "string") while (same < a.length && a[same] === b[same]) same++;
  const side = (value: Json | undefined) => {
    if (typeof value === "string" && same > ROOM / 2)
      return `…${stringifyJson(value.slice(same - 40, same + ROOM)).slice(1)}`;
    return value === undefined ? undefined : preview(value, ROOM);
  };
  return { before: side(a), after: side(b) };
}

function compareLines(a: string, b: string): Differences {
  // Past this many edits the search is quadratic, and the texts have little in common anyway.
  const parts = diffLines(a, b, { maxEditLength: 1000 });
  if (!parts) return { list: [{ at: "text", ...shown(a, b) }], count: 1 };
  const blocks: { at: string; a?: string; b?: string }[] = [];
  let line = 1;
  for (const [index, { added, removed, value, count }] of parts.entries()) {
    const last = blocks.at(-1);
    if (added && last && parts[index - 1]?.removed) last.b = value;
    else if (added || removed) blocks.push({ at: `line ${line}`, [added ? "b" : "a"]: value });
    if (!removed) line += count;
  }
  const list = blocks.slice(0, MOST_LISTED).map((block) => ({ at: block.at, ...shown(block.a, block.b) }));
  return { list, count: blocks.length };
}
