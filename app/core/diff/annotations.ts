// What a tool says of itself. A model chooses a tool by these, and a client asks the user by them.
import { equalJson } from "../json/equal.ts";
import { asObject, type Json, own } from "../json/value.ts";
import type { Place } from "../model.ts";
import { preview } from "../text/phrases.ts";
import { type Change, change } from "./comparison.ts";
import type { Version } from "./sources.ts";
import { rewording } from "./texts.ts";

/** `risky` is also what each means when it is unset. The two in the middle speak only of a tool that writes. */
const HINTS = new Map([
  ["readOnlyHint", { risky: false, words: "read-only", ofWrites: false }],
  ["destructiveHint", { risky: true, words: "destructive", ofWrites: true }],
  ["idempotentHint", { risky: false, words: "idempotent", ofWrites: true }],
  ["openWorldHint", { risky: true, words: "open to the outside world", ofWrites: false }],
]);

export function reworded(what: string, before: string | undefined, after: string | undefined, at?: Place): Change[] {
  const words = rewording(what, before, after);
  return words ? [{ rule: "description-changed", severity: "info", ...words, at }] : [];
}

export function compareAnnotations(old: Version, now: Version): Change[] {
  const [a, b] = [old.tool, now.tool];
  const changes: Change[] = [];
  if (!b.deprecated !== !a.deprecated)
    changes.push(change("info", "deprecated", `is ${b.deprecated ? "now" : "no longer"} deprecated`, b.at));
  if (a.kind !== b.kind) return changes;
  changes.push(
    ...reworded("title", a.title, b.title, b.at),
    ...reworded("description", a.description, b.description, b.at),
  );
  if (b.kind !== "mcp") return changes;
  const [before, after] = [asObject(old.source.valueAt(a.at)), asObject(now.source.valueAt(b.at))];
  const [was, is] = [asObject(before.annotations), asObject(after.annotations)];
  for (const key of new Set([...Object.keys(was), ...Object.keys(is)])) {
    const [from, to] = [own(was, key), own(is, key)];
    if (key === "title" || equalJson(from, to)) continue;
    const hint = HINTS.get(key);
    const [wasRisky, isRisky] = [from, to].map((value) => value !== !hint?.risky);
    const counts = hint && wasRisky !== isRisky && !(hint.ofWrites && is.readOnlyHint === true);
    const lead = counts
      ? `is ${isRisky === hint.risky ? "now" : "no longer"} marked ${hint.words}`
      : "has a new annotation";
    const severity = counts && isRisky ? "warning" : "info";
    changes.push(change(severity, "annotation-changed", `${lead}: ${setting(key, from, to)}`, b.at));
  }
  const [from, to] = [before, after].map(({ execution }) => asObject(execution).taskSupport ?? "forbidden");
  if (!equalJson(from, to)) {
    // A plain call fails where a task is required, and a task where it is forbidden.
    const severity = to === "optional" ? "info" : "error";
    changes.push(
      change(severity, "annotation-changed", `is called another way: ${setting("taskSupport", from, to)}`, b.at),
    );
  }
  return changes;
}

const shown = (value: Json | undefined) => (value === undefined ? "unset" : preview(value));
const setting = (key: string, from?: Json, to?: Json) => `${key} was ${shown(from)}, and is ${shown(to)}`;
