import { equalJson } from "../json/equal.ts";
import { asObject, asText, isObject, type Json, type JsonObject } from "../json/value.ts";
import { isReplyValue, isResult, LATEST_REVISION, revisionHas } from "../mcp/messages.ts";
import { shapeOf } from "../schema/shape.ts";
import { viewOfBundle } from "../schema/standalone.ts";
import { preview } from "../text/phrases.ts";
import { type Assessment, assessValue, brokenSchema, readJson, withoutSchema } from "./assessment.ts";
import { assessItems, rootTypes } from "./body.ts";
import { serverRefusal } from "./causes/server-refusal.ts";
import { brokenBlockHint } from "./causes/texts.ts";
import { sentences } from "./causes/wording.ts";
import { seen } from "./explain/describe.ts";
import { faultOf, isError } from "./fault.ts";
import { envelopeFaults } from "./mcp-envelope.ts";
import { disagreement } from "./mcp-text.ts";
import type { Contract, JudgeOptions, ReplyHead } from "./model.ts";
import { jsonInText, textBlocks, valueOfBlocks } from "./read.ts";

export function assessMcpReply(contract: Contract, head: ReplyHead, text: string, options: JudgeOptions): Assessment {
  const read = readJson(text);
  if (!("value" in read)) return read;
  const message = asObject(read.value);
  const isPasted = head.kind === "pasted";
  const isMessage = !isPasted || isReplyValue(message);
  if (!isMessage && !isResult(message, declaredFields(contract))) return assessValue(contract, read.value, options);

  if (isMessage && (message.error ?? null) !== null) {
    const { code, message: words } = asObject(message.error);
    const toolError = `${asText(words) ?? preview(message.error ?? null)} (JSON-RPC error ${asText(code) ?? "without a code"})`;
    return { faults: serverRefusal(toolError), toolError, value: message.error };
  }
  const result = isMessage ? message.result : message;
  if (!isObject(result)) {
    const what = result === undefined ? "missing" : seen(result);
    return {
      faults: [
        faultOf({ rule: "wrong-envelope", severity: "error", message: `The result is ${what}; expected an object.` }),
      ],
    };
  }

  // A saved list that names no revision is given the most that any revision allows.
  const protocol = (head.kind === "mcp" ? head.protocol : contract.protocol) ?? LATEST_REVISION;
  const faults = envelopeFaults(result, protocol, isPasted, contract.setting);
  if (result.isError === true) {
    const words =
      textBlocks(result).join("\n").slice(0, 2000) ||
      preview(result.structuredContent ?? "The tool gave no reason.", 400);
    return {
      faults: [...serverRefusal(words), ...faults],
      toolError: words,
      value: result.structuredContent,
      envelope: result,
    };
  }
  const assessment = assessStructured(contract, result, protocol, options);
  const { structuredContent } = result;
  const notes =
    structuredContent === undefined || assessment.faults.some(isError)
      ? []
      : disagreement(result, structuredContent, text);
  return { ...assessment, envelope: result, faults: [...faults, ...assessment.faults, ...notes] };
}

const declaredFields = ({ schema }: Contract) => schema && shapeOf(viewOfBundle(schema), schema.root).schema.properties;

function assessStructured(contract: Contract, result: JsonObject, protocol: string, options: JudgeOptions): Assessment {
  const value = result.structuredContent;
  if (value === undefined) return assessAbsent(contract, result, protocol, options);
  if (
    isObject(value) ||
    revisionHas(protocol, "anySchema") ||
    (!revisionHas(protocol, "structuredOutput") && !contract.schema)
  ) {
    return assessValue(contract, value, options);
  }
  const message = `structuredContent is ${seen(value)}; MCP ${protocol} expects an object.`;
  const hint =
    value === null
      ? "Leave the field out instead of writing null."
      : typeof value === "string" && /^\s*\{/.test(value)
        ? "The value was encoded twice. Pass the object itself, not its JSON text."
        : sentences(
            equalJson(value, []) && "If an empty map is meant, which PHP encodes as [], make it an object. Or else:",
            'Put the value in a field, as in {"result": …}, and declare that in the output schema.',
          );
  return { value, faults: [faultOf({ rule: "wrong-envelope", severity: "error", message, hint }, [""])] };
}

function assessAbsent(contract: Contract, result: JsonObject, protocol: string, options: JudgeOptions): Assessment {
  if (!contract.schema) return { faults: [], ...withoutSchema("The tool declares no output schema.") };
  const blocks = jsonInText(result);
  if (contract.borrowed && blocks.length > 0) return assessBlocks(contract, blocks, options);
  if (!revisionHas(protocol, "structuredOutput") && !contract.borrowed) {
    return {
      faults: [],
      ...withoutSchema(`The server speaks MCP ${protocol}, which has no output schemas or structuredContent.`),
    };
  }
  const message = contract.borrowed
    ? "The result has no structuredContent, and no JSON in a text block."
    : "The result has no structuredContent, which the tool's output schema promises.";
  const faults = [
    faultOf(
      {
        rule: "missing-structured-content",
        severity: "error",
        message,
        hint: absenceHint(contract, result, blocks, options),
      },
      [""],
    ),
  ];
  return contract.broken ? brokenSchema(contract.broken, faults) : { faults };
}

/** Blocks are the items of a list, which the schema describes either whole or one by one. A list of one has one block. */
function assessBlocks(contract: Contract, blocks: Json[], options: JudgeOptions): Assessment {
  const [first = null] = blocks;
  const isItem = blocks.length > 1 || (isObject(first) && rootTypes(contract.schema).join() === "array");
  return isItem ? assessItems(contract, blocks, options) : assessValue(contract, first, options);
}

function absenceHint(contract: Contract, result: JsonObject, blocks: Json[], options: JudgeOptions): string {
  if ("structured_content" in result)
    return 'The result has "structured_content". On the wire the name is camelCase; serialise by alias.';
  if (result.is_error === true)
    return 'The result has "is_error". On the wire the name is isError; serialise by alias.';
  if (blocks.some((block) => isObject(block) && isResult(block, declaredFields(contract))))
    return "The text block holds a whole result, so the SDK wrapped it a second time. Return the value alone, or the SDK's own result type.";
  if (blocks.length === 0)
    return (
      brokenBlockHint(textBlocks(result)) ??
      'Return the value as structuredContent. If the call failed, set "isError": true, which lifts the schema.'
    );
  const fault = assessValue(contract, valueOfBlocks(blocks) ?? null, options).faults.find(isError);
  return fault
    ? `The text block holds JSON. Send it as structuredContent too, once it fits: ${fault.finding.message}`
    : "The text block already holds JSON that fits the schema. Send the same value as structuredContent too.";
}
