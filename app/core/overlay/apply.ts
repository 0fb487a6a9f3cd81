// Applies OpenAPI Overlays 1.0 and 1.1.
import { JSONPathEnvironment, JSONPathError, type JSONValue } from "json-p3";
import type { Path } from "../json/pointer.ts";
import { isObject, type Json, own, setOwn } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import type { Finding } from "../model.ts";
import { Problem } from "../problem.ts";
import { quote } from "../text/phrases.ts";
import { Draft } from "./draft.ts";
import { type Action, FILE_KEY, type OverlayText } from "./model.ts";
import { type Overlay, readOverlay } from "./read.ts";

const jsonPath = new JSONPathEnvironment({ maxRecursionDepth: LIMITS.depth * 2 });

const kindOf = (value: Json) => (Array.isArray(value) ? "a list" : isObject(value) ? "an object" : "a plain value");

/** Changes each file of a source as it is read. */
export class Overlays {
  readonly #overlays: Overlay[];
  readonly #applied = new Set<Action>();

  constructor(texts: OverlayText[]) {
    this.#overlays = texts.map(readOverlay);
  }

  /** `file` is empty for the main one. The value itself stays as it is. */
  apply(value: Json, file: string): Json {
    const draft = new Draft(value);
    for (const overlay of this.#overlays) {
      for (const [index, action] of overlay.actions.entries()) {
        if ((action[FILE_KEY] ?? "") !== file) continue;
        try {
          if (applyAction(draft, action, overlay)) this.#applied.add(action);
        } catch (error) {
          if (!(error instanceof Problem || error instanceof JSONPathError)) throw error;
          const what = error instanceof Problem ? "" : "This is no RFC 9535 JSONPath: ";
          throw new Problem(`${overlay.name}, action ${index + 1} (${action.target}): ${what}${error.message}`);
        }
      }
    }
    return draft.root;
  }

  /** The specification lets an action with no target pass, but its author should hear of it. */
  findings(): Finding[] {
    return this.#overlays.flatMap(({ name, actions }) =>
      actions.flatMap((action, index): Finding[] => {
        if (this.#applied.has(action)) return [];
        const message = `${name}: the target of action ${index + 1} is gone, so it changed nothing: ${action.target}`;
        const hint = "The source has changed since the overlay was written. Correct the target, or remove the action.";
        return [{ rule: "overlay-target-gone", severity: "warning", message, hint }];
      }),
    );
  }
}

function select(draft: Draft, query: string): Path[] {
  const paths = jsonPath.query(query, draft.root as JSONValue).locations();
  return [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()];
}

/** Whether it had a target. */
function applyAction(draft: Draft, action: Action, { isFirstVersion }: Overlay): boolean {
  const paths = select(draft, action.target);
  if (action.remove) {
    if (paths.some((path) => path.length === 0)) throw new Problem("The whole document cannot be removed.");
    // The deepest and the last go first, so that no removal moves another's target.
    const ordered = paths.toSorted((a, b) => b.length - a.length || indexOf(b) - indexOf(a));
    for (const path of ordered) draft.set(path, undefined);
    return paths.length > 0;
  }
  const update = action.update === undefined && action.copy !== undefined ? copied(draft, action.copy) : action.update;
  if (update === undefined) return paths.length > 0;
  for (const path of paths) {
    const target = draft.get(path) ?? null;
    const isEntry = Array.isArray(target) && (isFirstVersion || !Array.isArray(update));
    draft.set(path, merged(target, isEntry ? [update] : update, "The target", isFirstVersion));
  }
  return paths.length > 0;
}

const indexOf = (path: Path) => (typeof path.at(-1) === "number" ? Number(path.at(-1)) : 0);

function copied(draft: Draft, query: string): Json | undefined {
  const paths = select(draft, query);
  if (paths.length !== 1) throw new Problem(`"copy" must select one value, and selects ${paths.length}.`);
  draft.seal();
  return draft.get(paths[0] as Path);
}

function merged(target: Json, update: Json, what: string, isFirstVersion: boolean): Json {
  if (Array.isArray(target) && Array.isArray(update)) return [...target, ...update];
  if (isObject(target) && isObject(update)) {
    const result = { ...target };
    for (const [key, value] of Object.entries(update)) {
      const old = own(target, key);
      // Version 1.0 does not say what unlike values give. Its tools let the update win, and overlays rely on that.
      const replaces = old === undefined || (isFirstVersion && kindOf(old) !== kindOf(value));
      setOwn(result, key, replaces ? value : merged(old, value, quote(key), isFirstVersion));
    }
    return result;
  }
  if (kindOf(target) === kindOf(update)) return update;
  throw new Problem(`${what} is ${kindOf(target)}, and cannot be updated with ${kindOf(update)}. Remove it first.`);
}
