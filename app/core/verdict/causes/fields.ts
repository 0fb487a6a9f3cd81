// Why a field is missing, or is one too many.
import { asArray, asObject, isObject, type Json, own } from "../../json/value.ts";
import { shapeOf } from "../../schema/shape.ts";
import { bareName, nearest } from "../../text/nearest.ts";
import { preview, quote } from "../../text/phrases.ts";
import { applicable } from "../applicable.ts";
import { allowedTypes, fieldSchema } from "../explain/describe.ts";
import type { Spot } from "../explain/failure.ts";
import type { Matcher } from "../matcher.ts";
import type { Cause } from "./cause.ts";

function declaredNames(matcher: Matcher, { outer, value }: Spot): Set<string> {
  const { schemas } = applicable(matcher, [outer], value);
  return new Set(schemas.flatMap(({ properties = {}, required = [] }) => [...Object.keys(properties), ...required]));
}

function strayKeys(matcher: Matcher, spot: Spot): string[] {
  const declared = declaredNames(matcher, spot);
  return Object.keys(asObject(spot.value)).filter((key) => !declared.has(key));
}

function caseOf(name: string): string {
  if (/[^_]_/.test(name)) return "snake_case";
  if (name.includes("-")) return "kebab-case";
  return /^[A-Z]/.test(name) ? "PascalCase" : "camelCase";
}

function namingHint(sent: string, declared: string): string {
  const pair = `The reply has ${quote(sent)} where the schema has ${quote(declared)}`;
  const [from, to] = [caseOf(sent), caseOf(declared)];
  if (sent.toLowerCase() === declared.toLowerCase() && from === to) return `${pair}. Names are case-sensitive.`;
  if (from === to) return `${pair}. Rename one of them.`;
  const fix =
    from === "PascalCase"
      ? "In Go, give the field a json tag; in .NET, set a naming policy."
      : "Use the same naming option on both sides (protobuf's proto names, Pydantic's by_alias, serde's rename_all).";
  return `${pair}: ${from} against ${to}. ${fix}`;
}

const isZero = (value: Json) =>
  value === false || value === 0 || value === "" || (Array.isArray(value) && value.length === 0);

const ZEROS = new Map([
  ["boolean", "false"],
  ["integer", "0"],
  ["number", "0"],
  ["string", '""'],
  ["array", "[]"],
]);

export const MISSING_CAUSES: Cause<"missing">[] = [
  {
    id: "naming",
    diagnose({ name, spot }, matcher) {
      const sent = strayKeys(matcher, spot).find((key) => bareName(key) === bareName(name));
      if (sent === undefined) return undefined;
      const declared = new Set([...declaredNames(matcher, spot)].map(bareName));
      return {
        hint: namingHint(sent, name),
        explains: strayKeys(matcher, spot).filter((key) => declared.has(bareName(key))),
      };
    },
  },
  {
    id: "extra-wrapper",
    diagnose({ name, spot }, matcher) {
      const wraps = (key: string) => {
        const inner = own(asObject(spot.value), key);
        return (
          isObject(inner) &&
          Object.hasOwn(inner, name) &&
          (matcher.accepts(spot.outer, inner) || Object.keys(asObject(spot.value)).length === 1)
        );
      };
      const wrapper = strayKeys(matcher, spot).find(wraps);
      if (wrapper === undefined) return undefined;
      return {
        hint: `What the schema describes is one level down, inside ${quote(wrapper)}. Return that value itself, or declare the wrapper.`,
        explains: [wrapper],
      };
    },
  },
  {
    id: "missing-wrapper",
    diagnose(failure, matcher) {
      const field = fieldSchema(matcher.view, failure);
      const { properties } = shapeOf(matcher.view, field).schema;
      const inner = strayKeys(matcher, failure.spot).filter((key) => own(properties, key) !== undefined);
      if (inner.length === 0 || !matcher.accepts(field, failure.spot.value)) return undefined;
      return {
        hint: `This object is itself what the schema expects inside ${quote(failure.name)}. Wrap it: {${quote(failure.name)}: …}.`,
        explains: inner,
      };
    },
  },
  {
    id: "error-as-success",
    diagnose({ spot }, matcher) {
      const reports = (key: string) => /^errors?$/i.test(key) && !isZero(own(asObject(spot.value), key) ?? false);
      const sent = spot.parent ? undefined : strayKeys(matcher, spot).find(reports);
      return (
        sent !== undefined && {
          hint: `The reply has ${quote(sent)}, so it looks like a failure sent as a success. Mark it as one: "isError" in MCP, an error status in HTTP, an exit code in MTP.`,
          explains: [sent],
        }
      );
    },
  },
  {
    id: "near-miss",
    diagnose({ name, spot }, matcher) {
      const sent = nearest(name, strayKeys(matcher, spot));
      return (
        sent !== undefined && {
          hint: `The reply has ${quote(sent)}, which looks like a misspelling of ${quote(name)}. Rename one of them.`,
          explains: [sent],
        }
      );
    },
  },
  {
    id: "unfilled-default",
    diagnose(failure, { view }) {
      const fallback = shapeOf(view, fieldSchema(view, failure)).schema.default;
      return (
        fallback !== undefined &&
        `${quote(failure.name)} has the default ${preview(fallback)}, but a default is never filled in on the wire. Send the value after parsing it with the schema, or make the field optional.`
      );
    },
  },
  {
    id: "openapi-write-only",
    diagnose: (failure, { view }) =>
      shapeOf(view, fieldSchema(view, failure)).schema.writeOnly &&
      'Only OpenAPI excuses a writeOnly field from a reply. In JSON Schema, take it out of "required".',
  },
  {
    id: "omitted-zero",
    diagnose(failure, { view }) {
      const [type = "", ...others] = allowedTypes(view, fieldSchema(view, failure));
      const rows = asArray(failure.spot.parent?.value).slice(0, 1000);
      const sent = rows.map((row) => own(asObject(row), failure.name)).filter((value) => value !== undefined);
      const isLikely =
        sent.length > 0
          ? !sent.some(isZero)
          : type === "boolean" && !Object.values(asObject(failure.spot.value)).some(isZero);
      return (
        isLikely &&
        others.length === 0 &&
        ZEROS.has(type) &&
        `The reply never has ${quote(failure.name)} as ${ZEROS.get(type)}, so the encoder may leave zero values out, as protobuf JSON and Go's omitempty do. Emit unpopulated fields, or do not require them.`
      );
    },
  },
  {
    id: "omitted-null",
    diagnose: (failure, { view }) =>
      shapeOf(view, fieldSchema(view, failure)).nullable &&
      "The field may be null, but it must be present. JSON encoders drop undefined, and often None. Send null, or make the field optional.",
  },
];

export const EXTRA_CAUSES: Cause<"extra">[] = [
  {
    id: "closed-branch",
    diagnose: ({ name, keyword, spot }, matcher) =>
      keyword === "additionalProperties" &&
      declaredNames(matcher, spot).has(String(name)) &&
      `Another part of the schema declares ${quote(String(name))}, but "additionalProperties": false sees only the properties beside it. Move it to the parent of the allOf as "unevaluatedProperties": false.`,
  },
  {
    id: "near-miss",
    diagnose({ name, spot }, matcher) {
      const unused = [...declaredNames(matcher, spot)].filter((key) => !Object.hasOwn(asObject(spot.value), key));
      const meant = typeof name === "string" ? nearest(name, unused) : undefined;
      if (meant === undefined) return undefined;
      return bareName(meant) === bareName(String(name))
        ? namingHint(String(name), meant)
        : `Did you mean ${quote(meant)}?`;
    },
  },
  {
    id: "closed-object",
    diagnose: ({ name, keyword }) =>
      typeof name === "string" &&
      keyword !== "properties" &&
      "The object is closed. Declare what it should carry, and strip the rest before sending.",
  },
];
