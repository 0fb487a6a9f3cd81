import { equalJson } from "../json/equal.ts";
import { childPointer } from "../json/pointer.ts";
import { asObject, isObject, type Json, type JsonObject, own, typeOf } from "../json/value.ts";
import { looksLikeJson } from "../text/document.ts";
import { preview } from "../text/phrases.ts";
import { faultOf } from "./fault.ts";
import type { Fault } from "./model.ts";
import { jsonInText, textBlocks } from "./read.ts";

/** Warns when the text blocks do not repeat the structured value. `raw` is the message that holds both. */
export function disagreement(result: JsonObject, value: Json, raw: string): Fault[] {
  const texts = textBlocks(result);
  const members = Object.values(asObject(value));
  // The Python SDK writes no block for an empty list or for None, and there is nothing to show.
  const isVoid = members.length === 1 && (members[0] === null || equalJson(members[0], []));
  if (Array.isArray(result.content) && result.content.length === 0 && !isVoid) {
    const message = "The result has structuredContent, and no text block that repeats it.";
    const hint =
      "A client that reads only content shows the model nothing. MCP asks for the same value as JSON text too.";
    return [faultOf({ rule: "no-text-copy", severity: "warning", message, hint })];
  }
  const key = '"structuredContent":';
  const start = raw.indexOf(key) + key.length;
  // Most servers write the same characters in both places, which spares parsing a large reply again.
  if (
    texts.some(
      (text) =>
        looksLikeJson(text) &&
        raw.startsWith(text, start) &&
        /^\s*[,}]/.test(raw.slice(start + text.length, start + text.length + 9)),
    )
  )
    return [];

  if (texts.some((text) => members.includes(text))) return [];
  const sent = jsonInText(result);
  // SDKs wrap a value that is no object in one field, and write a list as one block for each item.
  const meanings = members.length === 1 ? [value, ...members] : [value];
  const [first] = sent;
  if (first === undefined || [...sent, sent].some((json) => meanings.some((meant) => equalJson(json, meant))))
    return [];

  const [pointer, inText, inData] = firstDifference(first, value, "");
  const show = (part: Json | undefined) => (part === undefined ? "nothing" : preview(part));
  const message = `The JSON in the text block differs from structuredContent${pointer && ` at ${pointer}`}: ${show(inText)} against ${show(inData)}.`;
  const hint = "Clients read one or the other, so they see different answers. Write the text from the same value.";
  return [faultOf({ rule: "text-disagrees", severity: "warning", message, hint }, [pointer])];
}

function firstDifference(
  a: Json | undefined,
  b: Json | undefined,
  pointer: string,
): [string, Json | undefined, Json | undefined] {
  const areAlike = a !== undefined && b !== undefined && typeOf(a) === typeOf(b) && (isObject(a) || Array.isArray(a));
  if (!areAlike) return [pointer, a, b];
  const [left, right] = [a as JsonObject, b as JsonObject];
  const key =
    [...Object.keys(left), ...Object.keys(right)].find((name) => !equalJson(own(left, name), own(right, name))) ?? "";
  return firstDifference(own(left, key), own(right, key), childPointer(pointer, key));
}
