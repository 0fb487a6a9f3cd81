// What the terminal and the page both say of a fit.
import { plural } from "../text/phrases.ts";
import type { Change } from "./model.ts";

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
