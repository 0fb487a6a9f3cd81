import { asArray, asObject, isNumber } from "../../json/value.ts";
import { plural, preview } from "../../text/phrases.ts";
import { metaSchemaFault } from "../sdk-validators.ts";
import { keywordsAbove } from "../written.ts";
import { anyInput, type ClientRule, firstNode, rootIsNoObject, rootUses, used, usesKeywords } from "./rule.ts";

const NORMALIZER = {
  basis: "source",
  link: "https://github.com/microsoft/vscode-copilot-chat/blob/1700547f76f4a154cb27130be5b522fb27906648/src/extension/tools/common/toolSchemaNormalizer.ts",
} as const;
const STUDIO = {
  basis: "documented",
  link: "https://learn.microsoft.com/en-my/microsoft-copilot-studio/mcp-troubleshooting",
} as const;

const DROPPED_FOR_GPT_4 = [
  ...["pattern", "format", "default", "minimum", "maximum", "multipleOf", "minLength", "maxLength"],
  ...["minItems", "maxItems", "minProperties", "maxProperties"],
];

export const MICROSOFT_RULES: ClientRule[] = [
  {
    ...NORMALIZER,
    id: "vscode-array-items",
    text: "An array needs items, except inside $defs.",
    effects: { vscode: "refuses" },
    test: anyInput(
      (schema, node) =>
        schema.type === "array" &&
        !schema.items &&
        !keywordsAbove(node).some((keyword) => keyword === "$defs" || keyword === "definitions") &&
        "An array has no items.",
    ),
  },
  {
    ...NORMALIZER,
    id: "vscode-meta-schema",
    text: "The input schema must pass the draft-07 meta-schema.",
    effects: { vscode: "refuses" },
    test: ({ input }) => {
      const fault = input === undefined ? undefined : metaSchemaFault("draft-07", input);
      return (
        fault && { detail: `${fault.pointer || "The root"} ${fault.message}.`, pointer: `/inputSchema${fault.pointer}` }
      );
    },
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
    text: "A required name with no entry in properties is dropped from required.",
    effects: { vscode: "changes" },
    test: anyInput((schema) => {
      const stray = asArray(schema.required).find((name) => !Object.hasOwn(asObject(schema.properties), String(name)));
      return stray !== undefined && `It requires ${preview(stray)} without describing it.`;
    }),
  },
  {
    ...NORMALIZER,
    id: "vscode-gpt-4",
    text: "For GPT-4 models, pattern, format, default and most bounds are deleted, and descriptions are cut at 1,024 characters.",
    effects: { vscode: "changes" },
    test: anyInput((schema) => {
      const { length } = typeof schema.description === "string" ? schema.description : "";
      return used(schema, DROPPED_FOR_GPT_4) ?? (length > 1024 && `A description has ${plural(length, "character")}.`);
    }),
  },
  {
    ...NORMALIZER,
    id: "vscode-rewritten",
    text: "A list under items becomes anyOf (GPT-4, Claude, o4), and a type list with null becomes nullable (Gemini).",
    effects: { vscode: "changes" },
    test: anyInput(({ items, type }) =>
      Array.isArray(items) ? "Its items is a list." : asArray(type).includes("null") && "A type list holds null.",
    ),
  },
  {
    id: "vscode-tool-count",
    text: "A request takes at most 128 tools, unless virtual tools are on.",
    effects: { vscode: "blocks-all" },
    basis: "documented",
    link: "https://code.visualstudio.com/docs/copilot/customization/mcp-servers",
    test: ({ index }) => (index < 128 ? undefined : { detail: `It is tool number ${index + 1}.`, pointer: "" }),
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
