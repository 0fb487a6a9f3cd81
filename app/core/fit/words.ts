// What the terminal and the page both say of a fit.
import { plural, withCommas } from "../text/phrases.ts";
import type { Change, Tally } from "./model.ts";

export const CAUTIONS = {
  contradicts: "The replies contradict the schema, so the server may be the one at fault.",
  loosensRequests: "Requests use this schema too, so the change also loosens them.",
};

export const SUGGESTION_NOTE =
  "the JSON comes only as text, so its inferred schema is not declared. Clients would refuse every result until it is sent as structuredContent.";

export function evidenceOf({ count, replies, toolIds }: Change): string {
  const tools = toolIds.length > 1 ? ` of ${plural(toolIds.length, "tool")}` : "";
  return `${plural(count, "time")} in ${plural(replies, "reply", "replies")}${tools}`;
}

/** Two nulls may be chance. More show how the server's encoder writes what is absent. */
export const habitHint = ({ seen, others }: { seen: number; others: number }): string | undefined =>
  seen > 2 && others > 0
    ? `${seen} optional fields were null, and ${plural(others, "other")} may be tomorrow.`
    : undefined;

export function exampleOf({ example }: Change): string | undefined {
  if (!example) return undefined;
  const { toolId = "The reply", pointer, value } = example;
  if (value === undefined) return pointer ? `${toolId} lacks ${pointer}` : undefined;
  return `${toolId} has ${value}${pointer && ` at ${pointer}`}`;
}

/** How the replies stood, and how they stand with so many changes. */
export function summaryOf(changes: number, before: Tally, after: Tally): string {
  const count = before.valid + before.invalid + before.unchecked;
  const all = plural(count, "reply", "replies");
  const unchecked = after.unchecked > 0 ? ` ${withCommas(after.unchecked)} could not be checked.` : "";
  const invalid = (one: string, many: string) =>
    `${withCommas(before.invalid)} of ${all} ${before.invalid === 1 ? one : many} invalid.`;
  if (count === 0) return "There is no reply to fit to.";
  if (changes === 0)
    return (before.invalid === 0 ? `Nothing to change: of ${all}, none is invalid.` : invalid("is", "are")) + unchecked;
  const still = `${withCommas(after.invalid)} still ${after.invalid === 1 ? "is" : "are"}, in ${plural(after.invalidTools, "tool")}`;
  return `${invalid("was", "were")} Judged again with ${plural(changes, "change")}, ${after.invalid === 0 ? "none is" : still}.${unchecked}`;
}
