import { isObject, type Json, typeOf } from "../json/value.ts";
import { typeLabel } from "../schema/label.ts";
import { plural, preview } from "../text/phrases.ts";
import type { Fault } from "../verdict/model.ts";
import type { Annotator } from "./annotations.ts";
import type { FaultIndex } from "./fault-index.ts";
import type { Mark, ReplyRow } from "./model.ts";
import type { Node, ReplyRows } from "./outline.ts";

export type RowContext = { outline: ReplyRows; faults: FaultIndex; annotator: Annotator; rootName: string };

const UNION_LABELS = new Map([
  ["several-branches", "fits several branches"],
  ["no-branch", "fits no branch"],
  ["not-listed", "not an allowed value"],
]);

export function rowOf(node: Node, context: RowContext): ReplyRow {
  const { key, depth, expanded, pointer, value } = node;
  const { outline, faults, annotator } = context;
  const position = { key, depth, expanded, pointer, parentIndex: node.parent?.index };

  if (node.range) {
    const { first, last, faults } = outline.describeRange(node);
    const name = `${first.slice(0, 40)} … ${last.slice(0, 40)}`;
    return { ...position, name, kind: "range", text: "", marks: [], faultsInside: expanded ? 0 : faults };
  }
  const { schemas, branches } = annotator.at(pointer);
  return {
    ...position,
    name: node.parent ? node.name.slice(0, 200) : context.rootName,
    kind: value === undefined ? "missing" : typeOf(value),
    text: value === undefined ? "" : textOf(value, expanded === true),
    marks: faults.at(pointer).map((index) => markOf(index, node, context)),
    faultsInside: expanded === false ? faults.countBeneath(pointer) : 0,
    description: schemas.find((schema) => schema.description)?.description?.slice(0, 1000),
    branch: branches.join(" › ") || undefined,
  };
}

function textOf(value: Json, expanded: boolean): string {
  if (Array.isArray(value) && value.length > 0) return plural(value.length, "item");
  return isObject(value) && expanded ? "" : preview(value, isObject(value) ? 80 : 300);
}

function markOf(index: number, node: Node, { faults, annotator }: RowContext): Mark {
  const fault = faults.faults[index] as Fault;
  return { finding: index, severity: fault.finding.severity, label: labelOf(fault, node, annotator) };
}

/** A finding's message quotes its first place, so each row gets a few words that hold for all of them. */
function labelOf(
  { keyword, at, finding }: Fault,
  { pointer, value }: Node,
  { view, at: annotationAt }: Annotator,
): string {
  const { given, schemas } = annotationAt(pointer);
  const expected = view && given[0] !== undefined ? typeLabel(view, given[0]) : undefined;
  if (value === undefined) return expected ? `missing, expected ${expected}` : "missing";
  const schema = schemas.find((one) => one.$at === at);
  switch (keyword) {
    case undefined:
      return finding.rule.replaceAll("-", " ");
    case "type":
      return `expected ${schema?.type ? [schema.type].flat().join(" or ") : (expected ?? "another type")}`;
    case "required":
      return "wrong name or place";
    case "additionalProperties":
    case "unevaluatedProperties":
      return "not allowed here";
    case "anyOf":
    case "oneOf":
      return UNION_LABELS.get(finding.rule) ?? `expected ${expected ?? "another type"}`;
    case "enum":
      return schema?.enum ? `expected one of ${preview(schema.enum, 50).slice(1, -1)}` : "not an allowed value";
    case "format":
      return schema?.format ? `expected ${schema.format}` : "wrong format";
    default: {
      const limit = schema && (Reflect.get(schema, keyword) as Json | undefined);
      return limit === undefined || isObject(limit) ? `breaks ${keyword}` : `breaks ${keyword}: ${preview(limit, 40)}`;
    }
  }
}
