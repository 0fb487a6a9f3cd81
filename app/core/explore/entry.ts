// One thing that the search can find, or pass on its way there.
import type { Place } from "../model.ts";
import type { SchemaSelector } from "../schema/model.ts";
import { fold } from "./matching.ts";

/** A `definition` is a schema with no name of its own, which stands beneath the first entry that has it. */
export type EntryKind = "tool" | "schema" | "field" | "definition";

export class Entry {
  readonly kind: EntryKind;
  readonly selector: SchemaSelector;
  readonly label: string;
  readonly parent: Entry | undefined;
  readonly depth: number;
  /** Where its schema was written. */
  at: Place | undefined;
  /** No tree shows it, or what is beneath it. */
  isAside = false;
  description: string | undefined;
  values: string[] | undefined;
  /** Where a path goes on: its fields that have fields, and the schemas that it refers to. */
  next: Entry[] | undefined;
  /** The label, the description and the values, folded for matching. */
  readonly name: string;
  prose = "";
  words = "";

  constructor(kind: EntryKind, label: string, selector: SchemaSelector, parent?: Entry) {
    this.kind = kind;
    this.label = label;
    this.selector = selector;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    this.name = fold(label);
  }

  /** The first description stays, as it is the outermost schema's. */
  describe(description: string | undefined): void {
    if (!description || this.description) return;
    this.description = description;
    this.prose = fold(description);
  }

  addValues(values: string[]): void {
    if (values.length === 0) return;
    this.values ??= [];
    for (const value of values) this.values.push(value);
    this.words += `\n${fold(values.join("\n"))}\n`;
  }
}
