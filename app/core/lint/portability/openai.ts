import { asArray, asObject, type Json } from "../../json/value.ts";
import { listOf, plural, quote } from "../../text/phrases.ts";
import { keywordsAbove } from "../written.ts";
import {
  anyInput,
  type ClientRule,
  hasFormatBeyond,
  hasOpenObject,
  lacksItems,
  nameMatches,
  rootIsNoObject,
  rootUses,
  type Test,
  usesKeywords,
} from "./rule.ts";

const STRICT = {
  effects: { "openai-strict": "blocks-all" },
  basis: "documented",
  link: "https://developers.openai.com/api/docs/guides/structured-outputs",
} as const;

const FORMATS = ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];

const hasOptionalProperty = anyInput((schema) => {
  const required = new Set(asArray(schema.required));
  const optional = Object.keys(asObject(schema.properties)).filter((name) => !required.has(name));
  return optional.length > 0 && `It does not require ${listOf(optional.map(quote), "or", 4)}.`;
});

const characters = (values: Json[]) =>
  values.reduce<number>((sum, value) => sum + (typeof value === "string" ? value.length : 0), 0);

const isTooLarge: Test = ({ inputNodes }) => {
  const schemas = inputNodes.map((node) => node.schema);
  const properties = schemas.flatMap((schema) => Object.keys(asObject(schema.properties)));
  const definitions = schemas.flatMap((schema) => Object.keys(asObject(schema.$defs ?? schema.definitions)));
  const enums = schemas.map((schema) => asArray(schema.enum));
  const constants = schemas.map((schema) => schema.const ?? null);
  const levels = inputNodes.map((node) => keywordsAbove(node).filter((keyword) => keyword === "properties").length);
  const largest = (counts: number[]) => counts.reduce((a, b) => Math.max(a, b), 0);
  const sizes: [number, number, string][] = [
    [properties.length, 5000, "properties"],
    [largest(levels), 10, "levels of objects"],
    [enums.flat().length, 1000, "enum values"],
    [
      characters([...properties, ...definitions, ...enums.flat(), ...constants]),
      120_000,
      "characters of names and values",
    ],
    [largest(enums.filter((values) => values.length > 250).map(characters)), 15_000, "characters in one enum"],
  ];
  const over = sizes.find(([size, limit]) => size > limit);
  return over && { detail: `It has ${plural(over[0], over[2], over[2])}.`, pointer: "/inputSchema" };
};

export const OPENAI_RULES: ClientRule[] = [
  {
    id: "openai-name",
    text: "A tool's name is at most 64 letters, digits, underscores and hyphens.",
    effects: { openai: "refuses", "openai-strict": "refuses" },
    basis: "documented",
    link: "https://github.com/openai/openai-openapi",
    test: nameMatches(/^[\w-]{1,64}$/),
  },
  {
    id: "openai-root",
    text: "The root is an object, with no oneOf, anyOf, allOf, enum or not.",
    effects: { openai: "blocks-all" },
    basis: "reported",
    link: "https://github.com/langchain-ai/langchainjs/issues/9804",
    test: (tool) => rootIsNoObject(tool) ?? rootUses("oneOf", "anyOf", "allOf", "enum", "not")(tool),
  },
  {
    id: "openai-array-items",
    text: "An array needs items.",
    effects: { openai: "blocks-all", "openai-strict": "blocks-all" },
    basis: "reported",
    link: "https://github.com/spacelift-io/spacectl/issues/402",
    test: anyInput(lacksItems),
  },
  {
    ...STRICT,
    id: "openai-strict-format",
    text: `The only formats are ${FORMATS.join(", ")}.`,
    basis: "reported",
    link: "https://github.com/cyanheads/git-mcp-server/issues/47",
    test: hasFormatBeyond(FORMATS),
  },
  {
    ...STRICT,
    id: "openai-strict-root",
    text: "The root is an object, and not an anyOf.",
    test: (tool) => rootIsNoObject(tool) ?? rootUses("anyOf")(tool),
  },
  { ...STRICT, id: "openai-strict-required", text: "Every property must be required.", test: hasOptionalProperty },
  {
    ...STRICT,
    id: "openai-strict-closed",
    text: "Every object needs additionalProperties: false.",
    test: hasOpenObject,
  },
  {
    ...STRICT,
    id: "openai-strict-keyword",
    text: "No allOf, oneOf, not, if, then, else, dependentRequired or dependentSchemas.",
    test: usesKeywords("allOf", "oneOf", "not", "if", "then", "else", "dependentRequired", "dependentSchemas"),
  },
  {
    ...STRICT,
    id: "openai-strict-size",
    text: "At most 5,000 properties, 10 levels, 1,000 enum values and 120,000 characters of names and values, and 15,000 characters in an enum of over 250 values.",
    test: isTooLarge,
  },
];
