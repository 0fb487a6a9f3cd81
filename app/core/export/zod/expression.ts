// One schema as a Zod expression: its values or types, joined with the schemas that it combines.
import { stringifyJson } from "../../json/text.ts";
import { isNumber, isObject, type Json } from "../../json/value.ts";
import type { Schema, SchemaObject, SchemaType } from "../../schema/model.ts";
import { commonTypes, listedValuesOf } from "../allowed.ts";
import { literal } from "../syntax.ts";
import { codeOfType, constrainedTypes } from "./types.ts";
import { refine, type Writer } from "./writer.ts";

export type ModuleWriter = Writer & {
  reference($ref: string): string;
  /** Whether the code may refuse a field as unknown. Zod's intersections forgive that if the other side knows it. */
  isClosed(schema: Schema): boolean;
};

const UNKNOWN = "z.unknown()";

export function expressionOf(schema: Schema, within: SchemaType[] | undefined, writer: ModuleWriter): string {
  if (typeof schema === "boolean") return schema ? UNKNOWN : "z.never()";
  const { $ref, allOf = [], anyOf, oneOf } = schema;
  const types = commonTypes(schema, within);
  const codeOf = (part: Schema) => writer.code(part, types);
  const isExclusive = oneOf && oneOf.length > 1 && oneOf.every(writer.isExact);
  if (oneOf && oneOf.length > 1 && !isExclusive)
    writer.leaveOut("that only one branch of a oneOf fits, where it rests on any of these");
  const [first = UNKNOWN, ...rest] = [
    ...ownParts(schema, types, writer),
    ...($ref === undefined ? [] : [writer.reference($ref)]),
    ...allOf.map(codeOf),
    ...(anyOf ? [union(anyOf.map(codeOf))] : []),
    ...(oneOf ? [isExclusive ? `z.xor([${oneOf.map(codeOf).join(", ")}])` : union(oneOf.map(codeOf))] : []),
  ].filter((part) => part !== UNKNOWN);
  const joined = rest.map((part) =>
    writer.isClosed(schema)
      ? refine(`${writer.use("fits")}(${part})`, "The value breaks a part of its schema")
      : `.and(${part})`,
  );
  const notes = schema.description === undefined ? "" : `.describe(${literal(schema.description)})`;
  return first + joined.join("") + conditions(schema, types, writer) + notes;
}

function ownParts(schema: SchemaObject, types: SchemaType[] | undefined, writer: Writer): string[] {
  const values = listedValuesOf(schema, types);
  const constrained = constrainedTypes(schema);
  const listed = values ? [valuesCode(values, writer)] : [];
  if (constrained.length === 0 && (values || !schema.type)) return listed;
  const branches = (types ?? constrained).map((type) => codeOfType(type, schema, writer));
  if (types) return [...listed, union(branches)];
  return [...listed, `${union(branches)}.or(${writer.use("otherThan")}(${constrained.map(literal).join(", ")}))`];
}

function union(branches: string[]): string {
  const others = branches.filter((branch) => branch !== "z.null()");
  if (others.length > 0 && others.length < branches.length) return `${union(others)}.nullable()`;
  return branches.length > 1 ? `z.union([${branches.join(", ")}])` : (branches[0] ?? "z.never()");
}

function valuesCode(values: Json[], writer: Writer): string {
  if (values.some((value) => isObject(value) || Array.isArray(value))) {
    const spelling = writer.use("spelling");
    // Through JSON.parse, since an object literal would lose a field named __proto__.
    const listed = `JSON.parse(${literal(stringifyJson(values))}).map(${spelling})`;
    return UNKNOWN + refine(`(value) => ${listed}.includes(${spelling}(value))`, "Expected one of the listed values");
  }
  const scalars = [...new Set(values)].filter((value) => value !== null);
  const list = scalars.map((value) =>
    typeof value === "string" ? literal(value) : isNumber(value) ? Number(value) : value,
  );
  const isEnum = scalars.every((value) => typeof value === "string" && value !== "__proto__");
  const code = list.length === 1 ? `z.literal(${list[0]})` : `z.${isEnum ? "enum" : "literal"}([${list.join(", ")}])`;
  return union([...(list.length > 0 ? [code] : []), ...(values.includes(null) ? ["z.null()"] : [])]);
}

function conditions(schema: SchemaObject, types: SchemaType[] | undefined, writer: Writer): string {
  const { not, if: test, then = true, else: otherwise = true } = schema;
  const canAsk = (question: Schema | undefined, keyword: string): question is Schema => {
    if (question !== undefined && !writer.isExact(question))
      writer.leaveOut(`${keyword}, where it rests on any of these`);
    return question !== undefined && writer.isExact(question);
  };
  const codes = (...parts: Schema[]) => parts.map((part) => writer.code(part, types)).join(", ");
  return (
    (canAsk(not, "not") ? refine(`${writer.use("fails")}(${codes(not)})`, "The value fits `not`") : "") +
    (canAsk(test, "if")
      ? refine(`${writer.use("when")}(${codes(test, then, otherwise)})`, "The value breaks `then` or `else`")
      : "")
  );
}
