// Small random schemas over a few keys and values, so that a small set of values can tell them apart.
import fc from "fast-check";
import type { SchemaObject } from "../../schema/model.ts";
import { forEachSubschema, mapSubschemas } from "../../schema/walk.ts";

export type Plain = Record<string, unknown>;

const NUMBERS = [-7, -6, -1.25, -1, 0, 0.25, 0.5, 1, 1.25, 1.5, 2, 2.25, 2.5, 3, 3.25, 3.5, 4, 5, 6, 7, 9, 12];
const TEXTS = ["", "a", "b", "c", "aa", "ab", "cc", "aaa", "ccc", "aaaaaa", "cccccc"];
export const SCALARS: unknown[] = [null, true, false, ...NUMBERS, ...TEXTS, [], [1], {}, { z: 1 }];

const listed = fc.constantFrom(null, true, 0, 1, 2, 1.5, "", "a", "b", "ab");
const small = fc.integer({ min: 0, max: 3 });
const key = fc.constantFrom("a", "b", "k");
const some = (model: Record<string, fc.Arbitrary<unknown>>, requiredKeys: string[] = []) =>
  fc.record(model, { requiredKeys, noNullPrototype: true }) as fc.Arbitrary<Plain>;
const rarely = <T>(value: fc.Arbitrary<T>) =>
  fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: value });
const withoutUndefined = (schema: Plain): Plain => JSON.parse(JSON.stringify(schema));

/** `positive` leaves out negation and `oneOf`, whose meaning is not always decided. */
export function schemas(kind: "scalars" | "positive" | "all"): fc.Arbitrary<Plain> {
  const scalar = fc.oneof(
    some({ type: fc.constantFrom("null", "boolean", "string", "integer", ["string", "null"], ["number", "string"]) }),
    some({ const: listed }, ["const"]),
    some({ enum: fc.uniqueArray(listed, { minLength: 1, maxLength: 4 }) }, ["enum"]),
    some(
      {
        type: fc.constant("string"),
        minLength: rarely(small),
        maxLength: rarely(small),
        pattern: rarely(fc.constant("^a")),
      },
      ["type"],
    ),
    some(
      {
        type: fc.constantFrom("integer", "number"),
        ...Object.fromEntries(
          ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"].map((name) => [name, rarely(small)]),
        ),
        multipleOf: rarely(fc.constantFrom(0.5, 1, 2, 3)),
      },
      ["type"],
    ),
  );
  return fc
    .letrec<{ schema: Plain }>((tie) => {
      const inner = tie("schema");
      const few = fc.array(inner, { minLength: 1, maxLength: 3 });
      const combined = [some({ anyOf: few }, ["anyOf"]), some({ allOf: few }, ["allOf"])];
      const object = some(
        {
          type: fc.constant("object"),
          properties: fc.dictionary(key, inner, { maxKeys: 2, noNullPrototype: true }),
          required: fc.uniqueArray(key, { maxLength: 2 }),
          additionalProperties: rarely(fc.oneof(fc.constant(false), inner)),
          patternProperties: rarely(fc.record({ "^z": inner }, { noNullPrototype: true })),
          propertyNames: rarely(fc.constantFrom({ maxLength: 1 }, { enum: ["a", "b"] })),
          minProperties: rarely(small),
          maxProperties: rarely(small),
          dependentRequired: rarely(fc.constantFrom({ a: ["b"] }, { b: ["k"] })),
        },
        ["type", "properties"],
      );
      const array = some(
        {
          type: fc.constant("array"),
          items: inner,
          prefixItems: rarely(few),
          contains: rarely(scalar),
          minItems: rarely(small),
          maxItems: rarely(small),
          uniqueItems: rarely(fc.boolean()),
        },
        ["type"],
      );
      const negative = [
        some({ oneOf: fc.array(scalar, { minLength: 1, maxLength: 3 }) }, ["oneOf"]),
        some({ not: inner }, ["not"]),
        some({ if: inner, then: inner, else: inner }, ["if", "then"]),
      ];
      const choices = {
        scalars: combined,
        positive: [object, object, array, ...combined],
        all: [object, object, array, ...combined, ...negative],
      };
      return { schema: fc.oneof({ maxDepth: 2 }, scalar, scalar, ...choices[kind]) };
    })
    .schema.map(withoutUndefined);
}

function nodesOf(schema: Plain): Plain[] {
  const nodes = [schema];
  for (const node of nodes)
    forEachSubschema(node as SchemaObject, (child) => typeof child === "object" && nodes.push(child));
  return nodes;
}

/** The schema with one part replaced, or one keyword dropped or added. */
export function mutationOf(schema: Plain, others: fc.Arbitrary<Plain>): fc.Arbitrary<Plain> {
  return fc
    .tuple(fc.nat(), fc.nat(), fc.constantFrom("replace", "drop", "add"), others)
    .map(([at, which, how, other]) => {
      const copy = structuredClone(schema);
      const nodes = nodesOf(copy);
      const node = nodes[at % nodes.length] as Plain;
      const keys = Object.keys(how === "add" ? other : node);
      const chosen = keys[which % keys.length] ?? "type";
      for (const keyword of how === "replace" ? keys : how === "drop" ? [chosen] : []) delete node[keyword];
      Object.assign(node, how === "replace" ? other : how === "add" ? { [chosen]: other[chosen] } : {});
      return withoutUndefined(copy);
    });
}

/** The same meaning, with lists turned into unions and every subschema behind a reference. */
export function respelled(root: Plain): Plain {
  const $defs: Plain = {};
  const respell = (schema: SchemaObject): SchemaObject => {
    const {
      enum: values,
      type,
      required,
      anyOf,
      ...rest
    } = mapSubschemas(schema, (child) => {
      if (typeof child === "boolean") return child;
      const spelled = respell(child);
      const name = `d${Object.keys($defs).length}`;
      $defs[name] = spelled;
      return { $ref: `#/$defs/${name}` };
    });
    const parts: SchemaObject[] = [
      ...(values ? [{ anyOf: values.map((value) => ({ const: value })) }] : []),
      ...(type ? [{ anyOf: [type].flat().map((each) => ({ type: each })) }] : []),
      ...(required ?? []).map((name) => ({ required: [name] })),
      ...(anyOf ? [{ anyOf: anyOf.toReversed() }] : []),
    ];
    return { allOf: [...parts, rest] };
  };
  return { ...respell(root), $defs };
}

const { value } = fc.letrec<{ value: unknown }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, false, 0, 0.5, 1, 1.5, 2, 3, 4, "", "a", "b", "ab", "cccc"),
    fc.array(tie("value"), { maxLength: 4 }),
    fc.dictionary(fc.constantFrom("a", "b", "k", "z", "zz", "other"), tie("value"), {
      maxKeys: 4,
      noNullPrototype: true,
    }),
  ),
}));

/** Values of all the kinds that the schemas speak of. */
export const VALUES = [...SCALARS, ...fc.sample(value, { seed: 6, numRuns: 3000 })];
