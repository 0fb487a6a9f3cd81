// Schemas and values over one small vocabulary, so that they often meet.
import fc from "fast-check";
import type { Json } from "../../json/value.ts";

const key = fc.constantFrom("a", "b", "xa", "constructor", "toString");
const count = fc.nat(3);
const bound = fc.constantFrom(-1, 0, 1, 2.5, 10);
const scalar = fc.oneof(
  fc.constantFrom(null, true, false, 0, 1, -1, 2.5, 0.3, 10, 19.99, 1.7e18),
  fc.constantFrom("", "a", "xa", "Oslo", "😀", "😀😀", "a/b", "/a~0", "2027-02-28", "2027-02-30", "10.0.0.1", "P1D"),
  fc.constantFrom("2027-01-02T03:04:05Z", "03:04:05.1+01:00", "a=b@example.com", "urn:a:b", "::1", "example.com"),
  fc.constant("00000000-0000-0000-0000-000000000001"),
);
const mapOf = <T>(keys: fc.Arbitrary<string>, value: fc.Arbitrary<T>) =>
  fc.dictionary(keys, value, { maxKeys: 3, noNullPrototype: true });

export const values = fc.letrec<{ value: unknown }>((tie) => ({
  value: fc.oneof({ maxDepth: 2 }, scalar, fc.array(tie("value"), { maxLength: 3 }), mapOf(key, tie("value"))),
})).value;

const type = fc.constantFrom("object", "array", "string", "number", "integer", "boolean", "null");
const formats = "date date-time time duration email hostname ipv4 ipv6 uri uri-reference uuid json-pointer regex int64";
const one = (keyword: string, value: fc.Arbitrary<unknown>) => value.map((each) => ({ [keyword]: each }));
const each = (keywords: string, value: fc.Arbitrary<unknown>) => keywords.split(" ").map((word) => one(word, value));
const merged = (parts: fc.Arbitrary<object>[]) =>
  fc.array(fc.oneof(...parts), { minLength: 1, maxLength: 4 }).map((list) => Object.assign({}, ...list));

const assertions = [
  ...each("type type type", fc.oneof(type, fc.uniqueArray(type, { minLength: 1, maxLength: 3 }))),
  one("const", values),
  one("enum", fc.array(values, { minLength: 1, maxLength: 4 })),
  one("required", fc.uniqueArray(key, { maxLength: 2 })),
  one("dependentRequired", mapOf(key, fc.uniqueArray(key, { maxLength: 2 }))),
  one("pattern", fc.constantFrom("^x", "^\\p{L}+$", "/", "^.$", "😀")),
  one("format", fc.constantFrom(...formats.split(" "))),
  one("multipleOf", fc.constantFrom(0.01, 0.1, 2, 2.5)),
  one("uniqueItems", fc.boolean()),
  ...each("minimum maximum exclusiveMinimum exclusiveMaximum", bound),
  ...each("minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains", count),
];

function schemaOf(depth: number, references: string[]): fc.Arbitrary<unknown> {
  const leaf = merged([...assertions, ...references.map((to) => fc.constant({ $ref: to }))]);
  if (depth === 0) return fc.oneof({ arbitrary: leaf, weight: 6 }, fc.boolean());
  const inPlace = schemaOf(depth - 1, references);
  const inside = schemaOf(depth - 1, ["#", "#/$defs/Shared"]);
  const applicators = [
    ...each("properties properties", mapOf(key, inside)),
    one("patternProperties", mapOf(fc.constantFrom("^x", "a"), inside)),
    one("dependentSchemas", mapOf(key, inPlace)),
    one("prefixItems", fc.array(inside, { minLength: 1, maxLength: 2 })),
    one("additionalProperties", fc.constant(false)),
    ...each("items additionalProperties unevaluatedProperties unevaluatedItems contains propertyNames", inside),
    ...each("allOf anyOf oneOf", fc.array(inPlace, { minLength: 1, maxLength: 3 })),
    one("not", inPlace),
    fc.record({ if: inPlace, then: inPlace, else: inPlace }, { requiredKeys: ["if"], noNullPrototype: true }),
  ];
  return fc.tuple(fc.oneof(fc.constant({}), leaf), merged(applicators)).map(([own, rest]) => ({ ...own, ...rest }));
}

export const schemas = fc
  .tuple(fc.oneof(schemaOf(1, ["#/$defs/Shared"]), schemaOf(2, ["#/$defs/Shared"])), schemaOf(1, []))
  .map(([root, Shared]) => ({ ...(root as object), $defs: { Shared } }) as Json);
