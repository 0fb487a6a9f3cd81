import { childPointer } from "../../json/pointer.ts";
import { asObject, isObject, type Json } from "../../json/value.ts";
import { SINCE } from "../../mcp/messages.ts";
import { preview, quote } from "../../text/phrases.ts";
import { headerFindings } from "../mcp-headers.ts";
import { isDisputed } from "../sdk-disputes.ts";
import { type Sdk, sdkValidator } from "../sdk-validators.ts";
import { type ClientRule, firstNode, type Subject, speaksStateless, type Test } from "./rule.ts";
import { ts1CannotRead, ts2CannotRead } from "./sdk-fields.ts";

const GITHUB = "https://github.com/modelcontextprotocol";
const LIST_FAILS = {
  effects: { "sdk-ts1": "blocks-all", "sdk-ts2": "blocks-all", "sdk-python": "blocks-all" },
  versions: { "sdk-python": 2 },
  basis: "reproduced",
} as const;
const FIELDS = "Each field of a tool must have its type and not be null, whatever the revision.";

/** Tests the root of the input schema, then of the output schema if there is one. Null is for the rules on fields. */
const eitherRoot =
  (
    faultOf: (root: Json | undefined, side: string, tool: Subject) => [detail: string, ...path: string[]] | false,
  ): Test =>
  (tool) => {
    for (const [side, root] of [
      ["inputSchema", tool.input],
      ["outputSchema", tool.output],
    ] as const) {
      const fault = (root !== undefined || side === "inputSchema") && faultOf(root, side, tool);
      if (fault) return { detail: fault[0], pointer: childPointer("", side, ...fault.slice(1)) };
    }
    return undefined;
  };

const cannotCompile =
  (sdk: Sdk): Test =>
  ({ output, outputNodes, outputFindings }) => {
    const isSuspect = outputFindings.length > 0 || isDisputed(outputNodes, { formats: "assert" });
    const validator = isObject(output) && isSuspect ? sdkValidator(sdk, output) : undefined;
    return validator && "refusal" in validator
      ? { detail: `${validator.refusal}.`, pointer: "/outputSchema" }
      : undefined;
  };

export const SDK_RULES: ClientRule[] = [
  {
    id: "sdk-ts1-field",
    text: FIELDS,
    effects: { "sdk-ts1": "blocks-all" },
    basis: "reproduced",
    link: `${GITHUB}/typescript-sdk`,
    test: ts1CannotRead,
  },
  {
    id: "sdk-ts2-field",
    text: FIELDS,
    effects: { "sdk-ts2": "blocks-all" },
    basis: "reproduced",
    link: `${GITHUB}/typescript-sdk`,
    test: ts2CannotRead,
  },
  {
    ...LIST_FAILS,
    id: "sdk-object-root",
    text: `The input schema needs type: "object" at its root, and before ${SINCE.anySchema} so does the output schema.`,
    link: `${GITHUB}/rust-sdk/issues/445`,
    test: eitherRoot(
      (root, side, tool) =>
        !(side === "outputSchema" && speaksStateless(tool)) &&
        root !== null &&
        asObject(root).type !== "object" && [
          root === undefined ? `It has no ${side}.` : `Its ${side} is ${preview(root, 40)}.`,
        ],
    ),
  },
  {
    ...LIST_FAILS,
    id: "sdk-properties-object",
    text: "At the root, properties must be an object, even when it is empty.",
    link: `${GITHUB}/php-sdk/pull/411`,
    test: eitherRoot((root, side, tool) => {
      const properties = asObject(root).properties ?? {};
      const isWrong = !isObject(properties) && !speaksStateless(tool);
      return isWrong && [`Its ${side} has properties: ${preview(properties)}.`, "properties"];
    }),
  },
  {
    id: "sdk-boolean-property",
    text: "The schema of a property at the root must be an object, not true or false.",
    effects: { "sdk-ts1": "blocks-all" },
    basis: "reproduced",
    link: `${GITHUB}/inspector/issues/1005`,
    test: eitherRoot((root) => {
      const entry = Object.entries(asObject(asObject(root).properties)).find(
        ([, schema]) => typeof schema === "boolean",
      );
      return entry !== undefined && [`The schema of ${quote(entry[0])} is ${entry[1]}.`, "properties", entry[0]];
    }),
  },
  {
    id: "sdk-ts1-compile",
    text: "Every output schema is compiled as draft-07 while listing. A dangling $ref, a boolean exclusiveMinimum or a pattern that is invalid with the u flag stops that.",
    effects: { "sdk-ts1": "blocks-all" },
    basis: "reproduced",
    link: `${GITHUB}/csharp-sdk/issues/1434`,
    test: cannotCompile("sdk-ts1"),
  },
  {
    id: "sdk-ts2-compile",
    text: "The output schema is compiled before each call, in its own dialect from draft-06 on. If that fails, so does the call.",
    effects: { "sdk-ts2": "refuses" },
    basis: "reproduced",
    link: `${GITHUB}/csharp-sdk/issues/1434`,
    test: cannotCompile("sdk-ts2"),
  },
  {
    id: "sdk-ts1-task",
    text: "callTool refuses a tool that must run as a task. Only the experimental tasks API calls it.",
    effects: { "sdk-ts1": "refuses" },
    basis: "reproduced",
    link: `${GITHUB}/typescript-sdk`,
    test: ({ definition }) =>
      asObject(asObject(definition).execution).taskSupport === "required"
        ? { detail: 'Its taskSupport is "required".', pointer: "/execution/taskSupport" }
        : undefined,
  },
  {
    id: "sdk-repeated-id",
    text: "Of output schemas with one $id, the first stands for all.",
    effects: { "sdk-ts1": "changes", "sdk-ts2": "changes" },
    basis: "reproduced",
    link: `${GITHUB}/typescript-sdk`,
    test: ({ sharesIdWith }) =>
      sharesIdWith === undefined
        ? undefined
        : { detail: `Its replies are held to the schema of ${quote(sharesIdWith)}.`, pointer: "/outputSchema/$id" },
  },
  {
    id: "sdk-ts1-tuple",
    text: "prefixItems is ignored, so items applies to every item: valid tuples may be refused, and wrong ones pass.",
    effects: { "sdk-ts1": "changes" },
    basis: "reproduced",
    link: `${GITHUB}/typescript-sdk`,
    test: ({ outputNodes }) =>
      firstNode(outputNodes, (schema) => "prefixItems" in schema && "Its output uses prefixItems."),
  },
  {
    id: "sdk-ts2-header",
    text: `Over HTTP with ${SINCE.headerArguments}, a tool with a wrong x-mcp-header is dropped.`,
    effects: { "sdk-ts2": "refuses" },
    basis: "reproduced",
    link: `https://modelcontextprotocol.io/specification/${SINCE.headerArguments}/server/tools#x-mcp-header`,
    test: (tool) => {
      const [finding] = speaksStateless(tool) ? headerFindings(tool.input, "/inputSchema") : [];
      return finding && { detail: finding.message, pointer: finding.schemaPointer ?? "" };
    },
  },
];
