// What fitting a source to its replies gives. All of it is plain JSON, with secrets masked.
import type { Json } from "../json/value.ts";
import type { Finding, Place } from "../model.ts";

/** One change to the source, for one cause. */
export type Change = {
  id: number;
  schemaPointer: Place;
  /** What is done, and to what: "Allow null in Issue.assignee." */
  message: string;
  /** The values that call for it, and the replies that hold them. */
  count: number;
  replies: number;
  toolIds: string[];
  /** A missing field has no `value`. */
  example?: { toolId?: string; pointer: string; value?: string };
  /** The replies contradict the schema outright, so the server may be the one at fault. */
  contradicts?: boolean;
  /** A request uses the same schema. */
  loosensRequests?: boolean;
};

/** How the replies stand against one version of the source. A guess that was refused is in none of the counts. */
export type Tally = { valid: number; invalid: number; unchecked: number; invalidTools: number };

/** The outcome of loading the changed source, and judging every reply against it. */
export type Proof = { tally: Tally; findings: Finding[] };

/** A tool's output schema after fitting. */
export type FittedSchema = {
  toolId: string;
  schema: Json;
  /** The tool sends its JSON only as text, so the schema cannot be declared yet. */
  isSuggestion?: boolean;
};
