// What a schema refers to, and what refers to it.
import type { SchemaSelector } from "../schema/model.ts";
import { partOf, titleOf } from "./names.ts";
import type { SourceIndex, Subject } from "./source-index.ts";

/** `key` is the referring row, in the tree of `selector`. */
export type Use = { selector: SchemaSelector; key: string };

export type References = {
  refersTo: string[];
  usedBy: Use[];
  /** Tools that reach the schema only through other schemas. `through` is the one that they name. */
  reachedBy: (Use & { through: string })[];
};

/** For a tool, all its inputs and outputs count. */
export function referencesOf({ subjects }: SourceIndex, target: { name: string } | { tool: string }): References {
  const isTarget = ({ selector }: Subject) =>
    "name" in target
      ? "name" in selector && selector.name === target.name
      : "tool" in selector && selector.tool === target.tool;
  const refersTo = [...new Set(subjects.filter(isTarget).flatMap(({ references }) => [...references.keys()]))];
  if ("tool" in target) return { refersTo, usedBy: [], reachedBy: [] };

  const users = usersByName(subjects);
  const result: References = { refersTo, usedBy: [], reachedBy: [] };
  const listed = new Set<string>();
  const reached = new Set([target.name]);
  for (const name of reached) {
    for (const { selector, references } of users.get(name) ?? []) {
      if ("name" in selector) reached.add(selector.name);
      // A response with several media types is one use.
      const identity = `${partOf(selector) ?? ""}\n${titleOf(selector)}`;
      if (listed.has(identity)) continue;
      listed.add(identity);
      const use = { selector, key: references.get(name) ?? "" };
      if (name === target.name) result.usedBy.push(use);
      else if ("tool" in selector) result.reachedBy.push({ ...use, through: name });
    }
  }
  return result;
}

function usersByName(subjects: Subject[]): Map<string, Subject[]> {
  const users = new Map<string, Subject[]>();
  for (const subject of subjects) {
    for (const name of subject.references.keys()) {
      const known = users.get(name);
      if (known) known.push(subject);
      else users.set(name, [subject]);
    }
  }
  return users;
}
