import { asObject, isNumber, isObject, type JsonObject } from "../../json/value.ts";
import { preview } from "../../text/phrases.ts";
import { sdkDialect } from "../sdk-validators.ts";
import { breaksMetaSchema, type ClientRule, firstNode, type Test } from "./rule.ts";
import { onlyPython2CannotRead, pythonCannotRead } from "./sdk-fields.ts";

const PYTHON = { basis: "reproduced", link: "https://github.com/modelcontextprotocol/python-sdk" } as const;

/** What JavaScript has and Python's `re` has not. Escaped backslashes go first, so that `\\p` is not taken for `\p`. */
const isForeign = (pattern: string) => /\\[pPkc]|\\u\{|(?<!\\)\(\?<[^=!]/.test(pattern.replaceAll("\\\\", ""));

/** Whether it fails to compile even without what only Python has: flags, its own groups and possessive counts. */
function isMalformed(pattern: string): boolean {
  const common = pattern
    .replace(/\(\?[aiLmsux]+\)|(?<=[*+?}])\+/g, "")
    .replace(/\(\?(?:[aiLmsux-]+:|P[<=]|[>#])/g, "(");
  try {
    return !new RegExp(common);
  } catch {
    return true;
  }
}

function unusablePattern({ pattern, patternProperties }: JsonObject) {
  const patterns = [...(typeof pattern === "string" ? [pattern] : []), ...Object.keys(asObject(patternProperties))];
  const unusable = patterns.find((each) => isForeign(each) || isMalformed(each));
  return unusable !== undefined && `Its output has the pattern ${preview(unusable)}.`;
}

const breaksOwnMetaSchema: Test = (tool) => {
  const { output, outputNodes } = tool;
  if (!isObject(output)) return undefined;
  if (!/draft-0[34]/.test(String(output.$schema)))
    return breaksMetaSchema(tool, "output", sdkDialect("sdk-ts2", output) ?? "2020-12");
  return firstNode(
    outputNodes,
    ({ exclusiveMinimum, exclusiveMaximum }) =>
      [exclusiveMinimum, exclusiveMaximum].some(isNumber) && "An exclusive bound is a number, which draft-04 forbids.",
  );
};

export const PYTHON_RULES: ClientRule[] = [
  {
    ...PYTHON,
    id: "sdk-python-field",
    text: "Every field of a tool must have its type, whatever the revision. An unset one may be null.",
    effects: { "sdk-python": "blocks-all" },
    test: pythonCannotRead,
  },
  {
    ...PYTHON,
    id: "sdk-python2-field",
    text: "From version 2, so must an icon's theme, and $schema, required and each property at a schema's root.",
    effects: { "sdk-python": "blocks-all" },
    versions: { "sdk-python": 2 },
    test: onlyPython2CannotRead,
  },
  {
    ...PYTHON,
    id: "sdk-python-meta-schema",
    text: "A call fails unless the output schema passes its meta-schema, which is 2020-12 unless it declares another.",
    effects: { "sdk-python": "refuses" },
    test: breaksOwnMetaSchema,
  },
  {
    ...PYTHON,
    id: "sdk-python-pattern",
    text: "A call fails if Python cannot compile a pattern of the output schema, such as one with \\p{L} or (?<name>).",
    effects: { "sdk-python": "refuses" },
    test: ({ outputNodes }) => firstNode(outputNodes, unusablePattern),
  },
  {
    ...PYTHON,
    id: "sdk-python-reference",
    text: "A call fails once its reply reaches a dangling $ref.",
    effects: { "sdk-python": "refuses" },
    test: ({ outputFindings }) => {
      const dangling = outputFindings.find(({ rule }) => rule === "dangling-ref");
      return dangling && { detail: dangling.message, pointer: "/outputSchema" };
    },
  },
];
