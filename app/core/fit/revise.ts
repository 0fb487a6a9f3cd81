// Makes planned changes in copies of a source's values.
import { cached } from "../cached.ts";
import { equalJson } from "../json/equal.ts";
import { pointerKeys } from "../json/pointer.ts";
import { asObject, isObject, type JsonObject } from "../json/value.ts";
import type { Place } from "../model.ts";
import { actionsFor, jsonPathOf } from "../overlay/actions.ts";
import { Draft } from "../overlay/draft.ts";
import { type Action, FILE_KEY } from "../overlay/model.ts";
import type { Source } from "../sources/source.ts";
import type { Planned } from "./plan.ts";
import { breaksReference } from "./references.ts";

/** `file` is the name by which places know it, and is empty for the main file. */
export type Edit = { change: Planned; file: string; path: string[]; before: JsonObject; after: JsonObject };

export type Revision = { files: Map<string, Draft>; edits: Edit[] };

export const rootOf = (file: string): Place => (file === "" ? "" : `${file}#`);

export function revise(source: Source, changes: Planned[]): Revision {
  const { files, edits }: Revision = { files: new Map(), edits: [] };
  function edit(change: Planned, at: Place, make: (before: JsonObject) => JsonObject): void {
    const pointer = source.fileOf(at)?.pointer;
    if (pointer === undefined) return;
    const file = at.slice(0, Math.max(at.length - pointer.length - 1, 0));
    const draft = cached(files, file, () => new Draft(source.valueAt(rootOf(file)) ?? null));
    const path = pointerKeys(pointer);
    const before = draft.get(path);
    // A change of a later round has nothing to change when the one that it builds on is left out.
    if (!isObject(before)) return;
    const after = make(before);
    if (equalJson(before, after) || breaksReference(source, at, before, after)) return;
    draft.set(path, after);
    edits.push({ change, file, path, before, after });
  }

  // The deepest goes first, since wrapping a schema moves all that is inside it.
  const steps = changes
    .flatMap((change) => [...change.places].map((at) => ({ change, at, depth: at.split("/").length })))
    .sort(
      (a, b) =>
        a.change.round - b.change.round ||
        b.depth - a.depth ||
        (a.change.remedy.order ?? 0) - (b.change.remedy.order ?? 0),
    );
  for (const [index, { change, at }] of steps.entries()) {
    if (change.round !== steps[index - 1]?.change.round) for (const draft of files.values()) draft.seal();
    const { copy } = change.remedy;
    if (!copy) edit(change, at, (written) => change.mend.apply(written, at));
    else {
      edit(change, copy.at, (response) => {
        const own = new Draft("$ref" in response ? copy.of : response);
        const inside = pointerKeys(at.slice(copy.at.length));
        own.set(inside, change.mend.apply(asObject(own.get(inside)), at));
        return asObject(own.root);
      });
    }
  }
  for (const file of files.keys()) if (!edits.some((each) => each.file === file)) files.delete(file);
  return { files, edits };
}

/** The same edits as the actions of an overlay. The first action of each change says what it is for. */
export function actionsOf(source: Source, { edits }: Revision): Action[] {
  const told = new Set<Planned>();
  const drafts = new Map<string, Draft>();
  return edits.flatMap(({ change, file, path, before, after }) => {
    const draft = cached(drafts, file, () => new Draft(source.valueAt(rootOf(file)) ?? null));
    const actions = actionsFor(jsonPathOf(draft.root, path), asObject(before), after);
    draft.set(path, after);
    return actions.map(({ target, ...action }) => {
      const description = told.has(change) ? undefined : change.mend.message(change.label);
      told.add(change);
      return { target, ...(description && { description }), ...(file && { [FILE_KEY]: file }), ...action };
    });
  });
}
