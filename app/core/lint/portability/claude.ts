import { asArray, asObject, isObject, type JsonObject } from "../../json/value.ts";
import { preview } from "../../text/phrases.ts";
import { findRecursion } from "./recursion.ts";
import {
  anyInput,
  argumentNamesMatch,
  breaksMetaSchema,
  type ClientRule,
  hasFormatBeyond,
  hasOpenObject,
  nameMatches,
  rootUses,
  type Test,
  used,
} from "./rule.ts";

const CODE_DOCS = "https://code.claude.com/docs/en/mcp";
const STRICT = {
  effects: { "claude-strict": "blocks-all" },
  basis: "documented",
  link: "https://platform.claude.com/docs/en/build-with-claude/structured-outputs/schema-rules",
} as const;
const API_FAILS = { claude: "blocks-all", "claude-strict": "blocks-all" } as const;

const FORMATS = ["date-time", "time", "date", "duration", "email", "hostname", "uri", "ipv4", "ipv6", "uuid"];
const BOUNDS = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength"];

const ARRAY_LIMITS = ["maxItems", "uniqueItems", "contains", "minContains", "maxContains"];

const isNot2020: Test = (tool) => breaksMetaSchema(tool, "input", "2020-12");

function unsupportedParts(parts: JsonObject[]): string | undefined {
  if (parts.length < 2) return undefined;
  const keyword = ["$ref", "anyOf", "allOf"].find((name) => parts.some((part) => name in part));
  if (keyword) return `One of several parts of an allOf has ${keyword}.`;
  const types = new Set(parts.map(({ type }) => type).filter((type) => typeof type === "string"));
  return types.size > 1 ? "The parts of an allOf have different types." : undefined;
}

function unsupportedShape(schema: JsonObject): string | undefined {
  const { $ref, anyOf, type, properties } = schema;
  if (typeof $ref === "string" && !$ref.startsWith("#")) return `It refers to ${preview($ref)}.`;
  if (asArray(schema.enum).some((value) => isObject(value) || Array.isArray(value))) {
    return "An enum holds an object or an array.";
  }
  if (anyOf && (type || properties)) return "It has anyOf beside type or properties.";
  return used(schema, ["oneOf", "not"]) ?? unsupportedParts(asArray(schema.allOf).map(asObject));
}

/** Escaped backslashes go first, so that `\\b` is not taken for `\b`. */
const isAdvanced = (pattern: string) => /\\[1-9bBk]|(?<!\\)\(\?<?[=!]/.test(pattern.replaceAll("\\\\", ""));

export const CLAUDE_RULES: ClientRule[] = [
  {
    id: "claude-root-combinator",
    text: "The root may not have anyOf, oneOf or allOf. Claude Code merges the branches into one object.",
    effects: { ...API_FAILS, "claude-code": "changes" },
    basis: "documented",
    link: `${CODE_DOCS}#tool-input-schemas-with-a-root-level-combinator`,
    test: rootUses("anyOf", "oneOf", "allOf"),
  },
  {
    id: "claude-argument-name",
    text: "An argument's name is 1 to 64 ASCII letters, digits, underscores, dots and hyphens.",
    effects: { ...API_FAILS, "claude-code": "refuses" },
    basis: "documented",
    link: `${CODE_DOCS}#tools-with-invalid-input-schemas`,
    test: argumentNamesMatch(/^[\w.-]{1,64}$/),
  },
  {
    id: "claude-meta-schema",
    text: "The input schema must pass the 2020-12 meta-schema.",
    effects: API_FAILS,
    basis: "documented",
    link: `${CODE_DOCS}#tools-with-invalid-input-schemas`,
    test: isNot2020,
  },
  {
    id: "claude-code-meta-schema",
    text: "An input schema that declares no other dialect must pass the 2020-12 meta-schema.",
    effects: { "claude-code": "refuses" },
    basis: "documented",
    link: `${CODE_DOCS}#tools-with-invalid-input-schemas`,
    test: (tool) =>
      String(asObject(tool.input).$schema ?? "2020-12").includes("2020-12") ? isNot2020(tool) : undefined,
  },
  {
    id: "claude-name",
    text: "A tool's name is letters, digits, underscores and hyphens. Sources put the longest at 64 or at 128.",
    effects: { claude: "refuses", "claude-strict": "refuses" },
    basis: "documented",
    link: "https://platform.claude.com/docs/en/agents-and-tools/tool-use/define-tools",
    test: nameMatches(/^[\w-]{1,128}$/),
  },
  {
    ...STRICT,
    id: "claude-strict-closed",
    text: "Every object needs additionalProperties: false.",
    test: hasOpenObject,
  },
  {
    ...STRICT,
    id: "claude-strict-shape",
    text: "No oneOf, not, outside reference, object or array in an enum, or anyOf beside type or properties. The parts of an allOf, if several, may not differ in type or have $ref, anyOf or allOf.",
    test: anyInput(unsupportedShape),
  },
  { ...STRICT, id: "claude-strict-recursion", text: "A schema may not be recursive.", test: findRecursion },
  {
    ...STRICT,
    id: "claude-strict-bounds",
    text: "No numeric bounds or string lengths, and no array limit but minItems of 0 or 1.",
    test: anyInput(
      (schema) =>
        used(schema, [...BOUNDS, ...ARRAY_LIMITS]) ??
        (Number(schema.minItems) > 1 && `It has minItems: ${schema.minItems}.`),
    ),
  },
  {
    ...STRICT,
    id: "claude-strict-format",
    text: `The only formats are ${FORMATS.join(", ")}.`,
    test: hasFormatBeyond(FORMATS),
  },
  {
    ...STRICT,
    id: "claude-strict-pattern",
    text: "A pattern may have no backreference, lookaround or word boundary.",
    test: anyInput(
      ({ pattern }) => typeof pattern === "string" && isAdvanced(pattern) && `It has the pattern ${preview(pattern)}.`,
    ),
  },
  {
    id: "claude-code-reference",
    text: "An argument that is described by $ref may arrive as a string or as null.",
    effects: { "claude-code": "changes" },
    basis: "reported",
    link: "https://github.com/anthropics/claude-code/issues/18260",
    test: anyInput(
      (schema, { keyword, parent }) => keyword === "properties" && !parent?.parent && used(schema, ["$ref"]),
    ),
  },
];
