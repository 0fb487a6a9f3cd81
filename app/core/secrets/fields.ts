// What is known of each place in a JSON value, worked out when a value first reaches it.
import { own } from "../json/value.ts";
import type { Tool } from "../model.ts";
import { possibleChildren, possibleSchemas } from "../schema/children.ts";
import type { SchemaObject, SchemaView } from "../schema/model.ts";
import { gradeOfField, type Marks, markOf } from "./classify.ts";
import { Grade, higher, type NamePlace } from "./grade.ts";

export type Field = {
  name: string;
  grade: Grade;
  mark?: Marks[string];
  /** A protocol's own word, which is masked no more than a key is. */
  isFixed?: boolean;
  /** Inside a schema, where `password` names a field and holds none. */
  isSchema?: boolean;
  /** What describes JSON that stands in this field's text. */
  inner?: Field;
  child(key: string | number): Field;
};

/** Items past this one share its schemas, so that a long list is looked up once. */
const LAST_DISTINCT_ITEM = 32;
/** An object may be a map with a million keys. */
const MOST_REMEMBERED = 1000;

export const FIXED: Field = { name: "", grade: Grade.label, isFixed: true, child: () => FIXED };

/** Takes no field for a secret. */
export const UNNAMED: Field = { name: "value", grade: Grade.none, isSchema: true, child: () => UNNAMED };

type Context = { view?: SchemaView; marks?: Marks };
type Own = Pick<Field, "name" | "grade" | "mark"> & { schemas: SchemaObject[] };
type Parameters = Map<string, { name: string; place: NamePlace }>;

function field(context: Context, parent: Own, parameters?: Parameters): Field {
  const { view, marks } = context;
  const children = new Map<string | number, Field>();
  const create = (key: string | number): Field => {
    if (key === "$file") return FIXED;
    const schemas = view && parent.schemas.length > 0 ? possibleChildren(view, parent.schemas, key) : [];
    if (typeof key === "number") {
      const grade = higher(parent.grade, gradeOfField({ name: parent.name, schemas, marks }));
      return field(context, { ...parent, schemas, grade });
    }
    const mark = markOf(marks, key) ?? (parent.mark === "secret" ? "secret" : undefined);
    const grade = gradeOfField({ name: key, ...parameters?.get(key), schemas, marks }, parent.grade);
    return field(context, { name: key, schemas, grade, mark });
  };
  const child = (step: string | number) => {
    const key = typeof step === "number" ? Math.min(step, view ? LAST_DISTINCT_ITEM : 0) : step;
    let found = children.get(key);
    if (found) return found;
    found = create(key);
    if (children.size < MOST_REMEMBERED) children.set(key, found);
    return found;
  };
  return { name: parent.name, grade: parent.grade, mark: parent.mark, child };
}

/** The root of a value. With `tool` it is that tool's arguments, of which some are headers, cookies or a query. */
export function rootField(view?: SchemaView, marks?: Marks, tool?: Tool): Field {
  const roots = view ? possibleSchemas(view, [view.root]) : [];
  // The items of a stream stand one after another, with no list around them.
  const schemas = view && !tool ? [...roots, ...possibleChildren(view, roots, 0)] : roots;
  const parameters: Parameters = new Map();
  for (const { key, name, in: place } of tool?.kind === "http" ? tool.parameters : []) {
    if (place !== "path" && place !== "querystring") parameters.set(key, { name, place });
  }
  const grade = gradeOfField({ name: "", schemas: roots });
  return field({ view, marks }, { name: "value", schemas, grade }, parameters);
}

/** `base`, with other fields under some keys. `*` stands for each item of a list. */
export const withChildren = (base: Field, children: Record<string, Field>): Field => ({
  ...base,
  child: (key) => own(children, typeof key === "number" ? "*" : key) ?? base.child(key),
});
