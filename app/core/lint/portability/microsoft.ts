import { asArray, isNumber, isObject, type JsonObject } from "../../json/value.ts";
import { plural, preview } from "../../text/phrases.ts";
import { keywordsAbove } from "../written.ts";
import {
  anyInput,
  breaksMetaSchema,
  type ClientRule,
  firstNode,
  lacksItems,
  rootIsNoObject,
  rootUses,
  type Test,
  used,
  usesKeywords,
} from "./rule.ts";

const NORMALIZER = {
  basis: "source",
  link: "https://github.com/microsoft/vscode-copilot-chat/blob/31acd00a86424e2ee6e980e54919cf31fbf88030/src/extension/tools/common/toolSchemaNormalizer.ts",
} as const;
const STUDIO = {
  basis: "documented",
  link: "https://learn.microsoft.com/en-my/microsoft-copilot-studio/mcp-troubleshooting",
} as const;

const DROPPED_FOR_GPT_4 = [
  ...["pattern", "format", "default", "minimum", "maximum", "multipleOf", "minLength", "maxLength"],
  ...["minItems", "maxItems", "uniqueItems", "contains", "minContains", "maxContains", "unevaluatedItems"],
  ...["minProperties", "maxProperties", "patternProperties", "propertyNames", "unevaluatedProperties"],
];

const WALKED = new Set([
  ...["properties", "patternProperties", "additionalProperties", "dependencies", "items", "contains"],
  ...["anyOf", "allOf", "oneOf", "not", "if", "then", "else"],
]);

/** It replaces a root that is no object before it looks inside, and never enters keywords such as $defs. */
const anyWalked =
  (faultOf: (schema: JsonObject) => string | false | undefined): Test =>
  (tool) =>
    rootIsNoObject(tool)
      ? undefined
      : firstNode(tool.inputNodes, (schema, node) => {
          const fault = faultOf(schema);
          return fault && keywordsAbove(node).every((keyword) => WALKED.has(keyword)) && fault;
        });

const MOST_TOOLS = 128;

export const MICROSOFT_RULES: ClientRule[] = [
  {
    ...NORMALIZER,
    id: "vscode-array-items",
    text: "An array needs items, except inside $defs or prefixItems.",
    effects: { vscode: "blocks-all" },
    test: anyWalked(lacksItems),
  },
  {
    ...NORMALIZER,
    id: "vscode-meta-schema",
    text: "The input schema must pass the draft-07 meta-schema, where one scalar may stand for another.",
    effects: { vscode: "blocks-all" },
    test: (tool) => (rootIsNoObject(tool) ? undefined : breaksMetaSchema(tool, "input", "draft-07, coercing")),
  },
  {
    ...NORMALIZER,
    id: "vscode-root",
    text: "Combinators and conditions at the root are deleted, and a root that is no object becomes an empty one.",
    effects: { vscode: "changes" },
    test: (tool) => rootUses("oneOf", "anyOf", "allOf", "not", "if", "then", "else")(tool) ?? rootIsNoObject(tool),
  },
  {
    ...NORMALIZER,
    id: "vscode-required",
    text: "In an object with properties, a required name with no entry there is dropped from required.",
    effects: { vscode: "changes" },
    test: (tool) =>
      anyWalked((schema) => {
        // The root is given empty properties first.
        const { type, required, properties = schema === tool.input ? {} : null } = schema;
        if (type !== "object" || !isObject(properties)) return false;
        const stray = asArray(required).find((name) => !Object.hasOwn(properties, String(name)));
        return stray !== undefined && `It requires ${preview(stray)} without describing it.`;
      })(tool),
  },
  {
    ...NORMALIZER,
    id: "vscode-gpt-4",
    text: "For GPT-4 models, pattern, format, default, most bounds, uniqueItems, contains, patternProperties, propertyNames and unevaluated keywords are deleted, and descriptions are cut at 1,024 characters.",
    effects: { vscode: "changes" },
    test: anyWalked((schema) => {
      const { length } = typeof schema.description === "string" ? schema.description : "";
      return used(schema, DROPPED_FOR_GPT_4) ?? (length > 1024 && `A description has ${plural(length, "character")}.`);
    }),
  },
  {
    ...NORMALIZER,
    id: "vscode-rewritten",
    text: "A list under items becomes anyOf (GPT-4, Claude, o4), and a type list with null becomes nullable (Gemini).",
    effects: { vscode: "changes" },
    test: anyWalked(({ items, type }) =>
      type === "array" && Array.isArray(items)
        ? "Its items is a list."
        : asArray(type).includes("null") && "A type list holds null.",
    ),
  },
  {
    id: "vscode-tool-count",
    text: `A request takes at most ${MOST_TOOLS} tools, unless virtual tools are on.`,
    effects: { vscode: "blocks-all" },
    basis: "documented",
    link: "https://code.visualstudio.com/docs/copilot/customization/mcp-servers",
    test: ({ index, toolCount }) =>
      index === MOST_TOOLS
        ? { detail: `The list has ${plural(toolCount, "tool")}, and this is the first past the limit.`, pointer: "" }
        : undefined,
  },
  {
    ...STUDIO,
    id: "copilot-studio-reference",
    text: "A tool whose input has a $ref is hidden.",
    effects: { "copilot-studio": "refuses" },
    test: usesKeywords("$ref"),
  },
  {
    ...STUDIO,
    id: "copilot-studio-exclusive-minimum",
    text: "A numeric exclusiveMinimum raises an exception.",
    effects: { "copilot-studio": "refuses" },
    test: anyInput((schema) => isNumber(schema.exclusiveMinimum) && used(schema, ["exclusiveMinimum"])),
  },
  {
    ...STUDIO,
    id: "copilot-studio-changed",
    text: "A schema with a list of types is cut short, and an enum is read as a plain string.",
    effects: { "copilot-studio": "changes" },
    test: ({ inputNodes }) =>
      firstNode(inputNodes, (schema) =>
        Array.isArray(schema.type) ? "It has a list of types." : used(schema, ["enum"]),
      ),
  },
];
