// Reads a bundle. It needs none of the converter, so the page can have it early.
import { memo } from "../cached.ts";
import { own } from "../json/value.ts";
import type { Bundle, SchemaView } from "./model.ts";

/** Bundles that differ only in their root share one, and so share what was compiled for it. */
const definerOf = memo(
  (definitions: Bundle["definitions"]) => (name: string) =>
    own(definitions, name) ?? { $broken: `There is no definition ${JSON.stringify(name)}.` },
);

/** A bundle that stays where it was made can ask its source, and then shares all that was compiled for the others. */
const sourceDefiners = new WeakMap<Bundle, SchemaView["definition"]>();

export function withDefiner(bundle: Bundle, { definition }: SchemaView): Bundle {
  // What is compiled for a family depends on the bundle.
  if (!bundle.lineage) sourceDefiners.set(bundle, definition);
  return bundle;
}

export const viewOfBundle = memo(
  (bundle: Bundle): SchemaView => ({
    root: bundle.root,
    definition: sourceDefiners.get(bundle) ?? definerOf(bundle.definitions),
    lineage: bundle.lineage,
  }),
);
