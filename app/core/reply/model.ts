// What the page is told about a reply that a worker holds. All of it is plain data of bounded size.
import type { JsonType } from "../json/value.ts";
import type { Place, Severity } from "../model.ts";
import type { Verdict } from "../verdict/model.ts";

export type ReplySummary = {
  verdict: Verdict;
  /** The documented status and media type that it was held to. */
  status?: string;
  mediaType?: string;
  eachItem?: boolean;
  /** What the tree shows: the checked value, the MCP message that lacks one, or text that is not JSON. */
  shows: "value" | "message" | "text";
  /** For each finding, how many of its places were kept, and so can be stepped to. */
  steps: number[];
  /** The number of MCP content blocks. */
  blocks: number;
  /** Whether some fault lies in a keyword of the user's schema, which could be loosened. */
  changeable: boolean;
};

/** A finding at one place. `finding` is its index in the verdict, and `label` says it in a few words. */
export type Mark = { finding: number; severity: Severity; label: string };

export type ReplyRow = {
  key: string;
  depth: number;
  expanded?: boolean;
  parentIndex?: number;
  pointer: string;
  name: string;
  /** A `range` groups the children of a long array or object. */
  kind: JsonType | "missing" | "range";
  text: string;
  marks: Mark[];
  /** Places with an error or a warning beneath a closed row. */
  faultsInside: number;
  description?: string;
  /** The union branches that the value matched, or was meant to. */
  branch?: string;
};

/** One of a finding's places, each counted from 0. */
export type Step = { finding: number; place: number };

export type Span = { start: number; end: number; pointer: string; finding: number; severity: Severity };

/** A stretch of the exact text. Its spans are counted from its own start. */
export type TextPart = { part: number; parts: number; text: string; spans: Span[] };

export type ContentBlock = {
  type: string;
  title?: string;
  uri?: string;
  mediaType?: string;
  description?: string;
  /** Only its start, when `omitted` counts more characters. */
  text?: string;
  omitted?: number;
  /** The whole text or the decoded bytes. */
  data?: Blob;
  problem?: string;
};

/** A finding's own message, which is of its first place, and what it says of another. */
export type Retold = { first: string; here: string };

/** A place that the user has chosen, by a finding, a value or a schema row. */
export type Focus = {
  pointer: string;
  step?: Step;
  /** What the step's finding says of this place, unless it is the first. */
  words?: { message: string; hint?: string };
  /** What to show in the schema pane. Unset outside the checked value. */
  link?: { pointer: string; places: Place[]; retold?: Retold };
};
