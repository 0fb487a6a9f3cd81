import { WRAPPER_KEY } from "../export/wrapper.ts";
import { isInteger } from "../json/number.ts";
import { isNumber, isObject, type Json, type JsonObject, type JsonType, setOwn, typeOf } from "../json/value.ts";
import { Problem } from "../problem.ts";
import { isMasked } from "../secrets/mask.ts";
import { plural } from "../text/phrases.ts";
import { columnsOf, groupBy } from "./columns.ts";
import { formatOfAll } from "./formats.ts";
import { isMap } from "./maps.ts";
import { splitByTag } from "./tags.ts";

const TYPE_ORDER: JsonType[] = ["object", "array", "string", "number", "boolean", "null"];
/** Below this depth anything is accepted: a schema nests twice as deep as its data, and must stay readable. */
const DEEPEST = 100;

/** A schema that accepts every sample. It leaves objects open, since samples cannot show that a field never comes. */
export function inferSchema(samples: Json[]): JsonObject {
  if (samples.length === 0) throw new Problem("There are no samples to infer a schema from.");
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $comment: `Inferred from ${plural(samples.length, "sample")}.`,
    ...describe(samples, 0),
  };
}

/** As `inferSchema`, for an MCP tool. Clients list only a schema whose root is an object, so any other is wrapped. */
export function inferOutputSchema(samples: Json[]): { schema: JsonObject; isWrapped: boolean } {
  if (samples.every(isObject)) return { schema: inferSchema(samples), isWrapped: false };
  return { schema: inferSchema(samples.map((sample) => ({ [WRAPPER_KEY]: sample }))), isWrapped: true };
}

/** `all` are the values that were seen in one place. */
function describe(all: Json[], depth: number): JsonObject {
  if (all.length === 0 || depth > DEEPEST) return {};
  const values = all.filter((value) => !isMasked(value));
  if (values.every((value) => value === null)) {
    return {
      $comment: `Only ${values.length < all.length ? "a masked value" : "null"} was seen, so the type is unknown.`,
    };
  }
  const byType = groupBy(values, typeOf);
  const seen = TYPE_ORDER.filter((type) => byType.has(type));
  const parts = seen.map((type) => describeType(type, byType.get(type) ?? [], depth));
  if (parts.length === 1) return parts[0] as JsonObject;
  // Keywords of one type ignore values of another, so the parts can share a schema. A tagged union cannot.
  if (parts.some((part) => part.anyOf)) return { anyOf: parts.flatMap((part) => (part.anyOf as Json[]) ?? [part]) };
  return Object.assign({}, ...parts, { type: parts.map((part) => part.type) });
}

function describeType(type: JsonType, values: Json[], depth: number): JsonObject {
  switch (type) {
    case "object":
      return describeObjects(values as JsonObject[], depth);
    case "array":
      return { type, items: describe((values as Json[][]).flat(), depth + 1) };
    case "string": {
      const format = formatOfAll(values as string[]);
      return format ? { type, format } : { type };
    }
    case "number":
      return { type: values.every((value) => isNumber(value) && isInteger(value)) ? "integer" : type };
    default:
      return { type };
  }
}

function describeObjects(objects: JsonObject[], depth: number): JsonObject {
  const columns = columnsOf(objects);
  const union = splitByTag(objects, columns);
  if (union) {
    const anyOf = union.branches.map(({ tags, members }) => {
      const tag: JsonObject = tags.length === 1 ? { const: tags[0] as Json } : { enum: tags };
      const branch = describeFields(columnsOf(members), members.length, depth);
      setOwn(branch.properties, union.property, { type: typeOf(tags[0] as Json), ...tag });
      return branch;
    });
    return { type: "object", anyOf };
  }
  if (isMap(columns, objects)) {
    return { type: "object", additionalProperties: describe([...columns.values()].flat(), depth + 1) };
  }
  return columns.size === 0 ? { type: "object" } : describeFields(columns, objects.length, depth);
}

function describeFields(columns: Map<string, Json[]>, count: number, depth: number) {
  const properties: JsonObject = {};
  const required: string[] = [];
  for (const [key, values] of columns) {
    setOwn(properties, key, describe(values, depth + 1));
    if (values.length === count) required.push(key);
  }
  return { type: "object", properties, ...(required.length > 0 && { required }) };
}
