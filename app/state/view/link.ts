// Joins the reply pane and the schema pane, so that a finding, a value and a schema row reveal each other.
import { create } from "zustand";
import type { FieldPath } from "../../core/explore/field-path.ts";
import type { Finding, Place } from "../../core/model.ts";
import type { Retold } from "../../core/reply/model.ts";

/** The judged reply on screen. The schema pane marks the rows of its findings. */
export type LinkedReply = {
  sourceId: string;
  target: { tool: string } | { name: string };
  /** The documented status and media type that it was held to, as in its `Contract`. */
  status?: string;
  mediaType?: string;
  /** The schema describes each item of a sequence, so every data pointer starts with an item's index. */
  eachItem?: boolean;
  findings: Finding[];
};

/** A value of that reply. `places` are those of the schemas that apply to it, and choose among a union's branches. */
type ValueFocus = { pointer: string; places: Place[]; retold?: Retold };

type FieldFocus = { path: FieldPath; at?: Place };

/** Each request is a new object, so asking twice for the same place reveals it twice. */
type Link = { reply?: LinkedReply; value?: ValueFocus; field?: FieldFocus };

export const useLink = create<Link>(() => ({}));

export const linkReply = (reply: LinkedReply | undefined) => useLink.setState({ reply, value: undefined });

/** The user chose a finding or a value. The schema pane shows its row, and does not answer. */
export const revealInSchema = (value: ValueFocus) => useLink.setState({ value });

/** The user chose a schema row. The reply pane shows its value and finding, and does not answer. */
export const revealInReply = (field: FieldFocus) => useLink.setState({ field });
