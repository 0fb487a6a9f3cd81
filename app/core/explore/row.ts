// What the page shows of a node, as plain data.
import { stringifyJson } from "../json/text.ts";
import type { Place } from "../model.ts";
import type { Sighting } from "../report/model.ts";
import { typeLabel } from "../schema/label.ts";
import type { SchemaView } from "../schema/model.ts";
import { chipsOf } from "./chips.ts";
import type { FieldPath } from "./field-path.ts";
import { gistOf } from "./gist.ts";
import { definitionPlace } from "./identity.ts";
import { proseOf } from "./matching.ts";
import { isRecursive, pathOf, type TreeNode } from "./node.ts";
import type { ChildKind } from "./outline.ts";
import type { VisibleNode } from "./tree.ts";

export type Flag = "required" | "recursive" | "deprecated" | "read-only" | "write-only";

export type FieldSummary = {
  key: string;
  kind: ChildKind;
  label: string;
  type: string;
  /** The same in JSON's types, where `type` holds a name. */
  jsonType?: string;
  /** The named schema that the row, or its items, refer to. */
  definition?: string;
  flags: Flag[];
  chips: string[];
  /** The start of the description, as plain words. */
  summary: string;
  /** Why the schema cannot be read here, naming a missing target. */
  broken?: string;
};

export type SchemaRow = FieldSummary & {
  /** From 0. */
  depth: number;
  /** Unset on a leaf. */
  expanded?: boolean;
  parentIndex: number;
  matched: boolean;
  /** What the latest sweep saw here. */
  sighting?: Sighting;
};

export type FieldDetails = FieldSummary & {
  /** The chips, without the one that abridges `values`. */
  constraints: string[];
  path: FieldPath;
  /** The rows beneath it describe its items. */
  isList: boolean;
  /** Where the user wrote the row, and where the schema that it refers to stands. */
  at?: Place;
  definitionAt?: Place;
  description?: string;
  /** As JSON text, like `examples`. */
  values: string[];
  examples: string[];
  /** Words that the author wrote and that the dialect ignores. */
  ignored: string[];
};

const SUMMARY_LENGTH = 160;

export const descriptionOf = ({ outline: { shape, element } }: TreeNode): string | undefined =>
  proseOf(shape.schema) ?? element.schema.description;

function summaryOf(view: SchemaView, node: TreeNode): FieldSummary {
  const { child, outline } = node;
  const { schema } = outline.shape;
  const type = child.undeclared ? "" : typeLabel(view, child.schema);
  const jsonType = typeLabel(view, child.schema, { names: false });
  const flags: (Flag | false | undefined)[] = [
    child.required && "required",
    isRecursive(node) && "recursive",
    schema.deprecated && "deprecated",
    schema.readOnly && "read-only",
    schema.writeOnly && "write-only",
  ];
  return {
    key: node.key,
    kind: child.kind,
    label: child.label,
    type: child.kind === "clause" && type === "any" ? "" : type,
    jsonType: type === "" || jsonType === type ? undefined : jsonType,
    definition: outline.element.name ?? outline.shape.name,
    flags: flags.filter((flag): flag is Flag => Boolean(flag)),
    chips: chipsOf(outline, { withEnum: true }),
    summary: gistOf(descriptionOf(node) ?? "").slice(0, SUMMARY_LENGTH),
    broken: schema.$broken ?? outline.element.schema.$broken,
  };
}

export const rowOf = (view: SchemaView, { node, ...state }: VisibleNode): SchemaRow => ({
  ...summaryOf(view, node),
  ...state,
  depth: Math.max(node.depth - 1, 0),
});

export function detailsOf(view: SchemaView, node: TreeNode): FieldDetails {
  const { shape, element } = node.outline;
  const written = node.child.schema;
  return {
    ...summaryOf(view, node),
    constraints: chipsOf(node.outline, { withEnum: false }),
    path: pathOf(node),
    isList: node.outline.itemDepth > 0 && node.outline.children.length > 0,
    at: (typeof written === "object" ? written.$at : undefined) ?? shape.schema.$at,
    definitionAt: definitionPlace(view, element.name ?? shape.name),
    description: descriptionOf(node),
    values: (element.schema.enum ?? []).map((value) => stringifyJson(value)),
    examples: (shape.schema.examples ?? []).map((value) => stringifyJson(value)),
    ignored: shape.schema.$ignored ?? [],
  };
}
