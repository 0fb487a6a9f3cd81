// Why a field is missing, or is one too many.
import { cached } from "../../cached.ts";
import { tryParseJson } from "../../json/text.ts";
import { asArray, asObject, isObject, own, wordOf } from "../../json/value.ts";
import { shapeOf } from "../../schema/shape.ts";
import { bareName } from "../../text/nearest.ts";
import { preview, quote } from "../../text/phrases.ts";
import { applicable } from "../applicable.ts";
import { allowedTypes, fieldSchema } from "../explain/describe.ts";
import type { Spot } from "../explain/failure.ts";
import type { Matcher } from "../matcher.ts";
import type { Cause } from "./cause.ts";
import { misspelt } from "./spelling.ts";
import { failureHint, failureKeyOf, inLanguage, isFlagOf, isZero, namingHint, sentences } from "./wording.ts";

const declaredAt = new WeakMap<Spot, Set<string>>();

const declaredNames = (matcher: Matcher, spot: Spot): Set<string> =>
  cached(declaredAt, spot, () => {
    const { schemas } = applicable(matcher, [spot.outer], spot.value);
    return new Set(schemas.flatMap(({ properties = {}, required = [] }) => [...Object.keys(properties), ...required]));
  });

function strayKeys(matcher: Matcher, spot: Spot): string[] {
  const declared = declaredNames(matcher, spot);
  return Object.keys(asObject(spot.value)).filter((key) => !declared.has(key));
}

const ZEROS = new Map([
  ["boolean", "false"],
  ["integer", "0"],
  ["number", "0"],
  ["string", '""'],
  ["array", "[]"],
  ["object", "{}"],
]);

export const MISSING_CAUSES: Cause<"missing">[] = [
  {
    id: "naming",
    diagnose({ name, spot }, matcher) {
      const sent = strayKeys(matcher, spot).find((key) => bareName(key) === bareName(name));
      if (sent === undefined) return undefined;
      const declared = new Set([...declaredNames(matcher, spot)].map(bareName));
      return {
        hint: namingHint(sent, name, matcher.setting),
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
      const object = asObject(failure.spot.value);
      const flat = Object.fromEntries(inner.map((key) => [key, object[key] ?? null]));
      if (inner.length === 0 || !matcher.about(flat).accepts(field, flat)) return undefined;
      const name = quote(failure.name);
      const isWhole = strayKeys(matcher, failure.spot).length === Object.keys(object).length;
      const hint =
        isWhole && !/^[A-Z]/.test(failure.name)
          ? `This object is itself what the schema expects inside ${name}. Wrap it: {${name}: …}.`
          : `The fields of ${name} stand in this object itself, as an embedded or flattened struct is encoded. Declare them here, or wrap them: {${name}: …}.`;
      return { hint, explains: inner };
    },
  },
  {
    id: "other-value",
    diagnose({ name, spot }, matcher) {
      const object = asObject(spot.value);
      const strays = strayKeys(matcher, spot);
      const holdsField = (key: string) => Object.hasOwn(asObject(tryParseJson(wordOf(object[key]))), name);
      const encoded = strays.find(holdsField);
      const hint =
        (encoded !== undefined &&
          `What the schema describes is JSON text inside ${quote(encoded)}, so it was encoded twice. Return the value itself.`) ||
        (strays.includes("content") &&
          asArray(object.content).some((block) => asObject(block).type === "text") &&
          "This is a whole MCP result, wrapped a second time. Return the value alone, or the SDK's own result type.") ||
        (strays.some((key) => bareName(key) === "truncated" && object[key] === true) &&
          "A size limit has replaced the value with a note that it was truncated. Shorten the value within its schema: send fewer rows, or a page.") ||
        (strays.includes("properties") &&
          object.type === "object" &&
          "This is a schema, where a value that fits it belongs.");
      return hint && { hint, explains: strays };
    },
  },
  {
    id: "error-as-success",
    diagnose({ spot }, matcher) {
      const { setting } = matcher;
      const sent =
        spot.parent || setting.isFailure
          ? undefined
          : failureKeyOf(asObject(spot.value), strayKeys(matcher, spot), false);
      return sent !== undefined && { hint: failureHint(sent, setting), explains: [sent] };
    },
  },
  {
    id: "near-miss",
    diagnose({ name, spot }, matcher) {
      const sent =
        strayKeys(matcher, spot).find((key) => isFlagOf(name, key) || isFlagOf(key, name)) ??
        misspelt(name, strayKeys(matcher, spot));
      return (
        sent !== undefined && {
          hint: namingHint(sent, name, matcher.setting),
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
    diagnose(failure, { view, setting }) {
      const [type = "", ...others] = allowedTypes(view, fieldSchema(view, failure));
      const rows = asArray(failure.spot.parent?.value).slice(0, 1000);
      const sent = rows.map((row) => own(asObject(row), failure.name)).filter((value) => value !== undefined);
      if (type === "object" && shapeOf(view, fieldSchema(view, failure)).schema.properties) return undefined;
      const siblings = Object.entries(asObject(failure.spot.value));
      const countsNone = type === "array" && siblings.some(([key, value]) => value === 0 && /count|total/i.test(key));
      const isLikely =
        sent.length > 0
          ? !sent.some(isZero)
          : countsNone ||
            ((type === "boolean" || (/array|object/.test(type) && rows.length > 1)) &&
              !siblings.some(([, value]) => isZero(value)));
      const who = inLanguage(setting, {
        go: ", as omitempty and protojson do",
        python: ", as exclude_defaults and exclude_unset do",
        java: ", as Jackson's NON_EMPTY and NON_DEFAULT do",
        unknown: ", as protobuf JSON, Go's omitempty and serde's skip_serializing_if do",
      });
      return (
        isLikely &&
        others.length === 0 &&
        ZEROS.has(type) &&
        `The reply never has ${quote(failure.name)} as ${ZEROS.get(type)}, so the encoder may leave empty and zero values out${who}. Emit unpopulated fields, or do not require them.`
      );
    },
  },
  {
    id: "omitted-null",
    diagnose(failure, { view, setting }) {
      const who = inLanguage(setting, {
        javascript: "JSON.stringify drops undefined.",
        python: "exclude_none drops None.",
        go: "omitempty drops nil.",
        other: "Many encoders drop a field that has no value.",
      });
      return (
        shapeOf(view, fieldSchema(view, failure)).nullable &&
        `The field may be null, but it must be present. ${who} Send null, or make the field optional.`
      );
    },
  },
  {
    id: "empty-value",
    diagnose: ({ spot: { value, parent } }, { setting }) =>
      !parent &&
      Object.keys(asObject(value)).length === 0 &&
      sentences(
        "The object is empty: nothing was filled in, or the encoder sees none of its fields.",
        inLanguage(setting, {
          go: "Only exported fields are encoded.",
          javascript: "Look for a missing await.",
          dotnet: "Only public properties are encoded.",
        }),
      ),
  },
];

export const EXTRA_CAUSES: Cause<"extra">[] = [
  {
    id: "closed-branch",
    diagnose: ({ name, keyword, spot }, matcher) => {
      if (keyword !== "additionalProperties" || !declaredNames(matcher, spot).has(String(name))) return undefined;
      const fix =
        (matcher.setting.notation ?? "json-schema") === "json-schema"
          ? 'Move it to the parent of the allOf as "unevaluatedProperties": false.'
          : "Remove it, or list all the properties beside it.";
      return `Another part of the schema declares ${quote(String(name))}, but "additionalProperties": false sees only the properties beside it. ${fix}`;
    },
  },
  {
    id: "near-miss",
    diagnose({ name, spot }, matcher) {
      const unused = [...declaredNames(matcher, spot)].filter((key) => !Object.hasOwn(asObject(spot.value), key));
      const meant = typeof name === "string" ? misspelt(name, unused) : undefined;
      if (meant === undefined) return undefined;
      return bareName(meant) === bareName(String(name))
        ? namingHint(String(name), meant, matcher.setting)
        : `Did you mean ${quote(meant)}?`;
    },
  },
  {
    id: "serializer-field",
    diagnose: ({ name }) =>
      /^(\$(id|type|schema)|@(class|type|id|context)|_links|__(v|typename)|hibernateLazyInitializer)$/.test(
        String(name),
      ) &&
      `${quote(String(name))} is added by a serializer or a framework, so the schema's generator does not see it. Declare it, or turn it off.`,
  },
  {
    id: "closed-object",
    diagnose: ({ name, keyword }) =>
      typeof name === "string" &&
      keyword !== "properties" &&
      "The object is closed. Declare what it should carry, and strip the rest before sending.",
  },
];
