// How schemas and their rows are named between the page and the worker.
import type { Place } from "../model.ts";
import type { SchemaSelector } from "../schema/model.ts";

/** One schema among all the open sources. */
export type SchemaRef = { sourceId: string; selector: SchemaSelector };

/** A row of a tree, whose `key` is empty for the whole schema, or else the text `at` a place that no tree shows. */
export type Spot = { selector?: SchemaSelector; key: string; at?: Place };

export const refKey = ({ sourceId, selector }: SchemaRef): string =>
  JSON.stringify([sourceId, titleOf(selector), partOf(selector), "tool" in selector && selector.mediaType]);

export const titleOf = (selector: SchemaSelector): string => ("name" in selector ? selector.name : selector.tool);

/** Which of a tool's schemas is meant, for people: "input", "output", "404". */
export const partOf = (selector: SchemaSelector): string | undefined =>
  "name" in selector ? undefined : selector.side === "input" ? "input" : (selector.status ?? "output");

/** The keys of the rows above a row, without the root's. */
export const ancestorKeys = (key: string): string[] =>
  [...key.matchAll(/\//g)].slice(1).map(({ index }) => key.slice(0, index));

/** Drops the package from long dotted names, whose telling end a narrow row would cut: `…v1.PodSpec`. */
export const shortNames = (text: string): string =>
  text.replace(/[\w.-]+/g, (name) => (name.split(".").length > 3 ? `…${name.split(".").slice(-2).join(".")}` : name));

/** A row leaves out what its name and its arrow say already: `Book[]` is `object[]`, but `Shelf` does not say so. */
export const tellingJsonType = ({ type, jsonType }: { type: string; jsonType?: string }): string | undefined =>
  jsonType === type.replace(/[^\s()[\]]+/g, (word) => (word === "or" || word === "null" ? word : "object"))
    ? undefined
    : jsonType;
