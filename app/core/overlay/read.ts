import { asObject, asText, isObject, type JsonObject } from "../json/value.ts";
import { messageOf, Problem } from "../problem.ts";
import { parseDocument, withoutByteOrderMark, withoutCopyMarks } from "../text/document.ts";
import { preview } from "../text/phrases.ts";
import { type Action, FILE_KEY, type OverlayText } from "./model.ts";

export type Overlay = { name: string; document: JsonObject; actions: Action[]; isFirstVersion: boolean };

const FIELDS = { target: "string", copy: "string", remove: "boolean", [FILE_KEY]: "string" };

export function readOverlay({ name, text }: OverlayText): Overlay {
  try {
    const document = asObject(parseDocument(withoutCopyMarks(withoutByteOrderMark(text)), name, () => {}));
    const { overlay, actions } = document;
    if (overlay === undefined) throw new Problem('This is no OpenAPI Overlay: it has no "overlay" field.');
    const version = asText(overlay) ?? "";
    if (!/^1(\.|$)/.test(version)) throw new Problem(`This has "overlay": ${preview(overlay)}. Expected version 1.`);
    if (!Array.isArray(actions)) throw new Problem('"actions" must be a list.');
    for (const [index, action] of actions.entries()) {
      if (!isObject(action) || action.target === undefined) throw new Problem(`Action ${index + 1} has no "target".`);
      for (const [field, type] of Object.entries(FIELDS)) {
        const value = action[field];
        if (value !== undefined && typeof value !== type)
          throw new Problem(`In action ${index + 1}, "${field}" must be a ${type}, not ${preview(value)}.`);
      }
    }
    return { name, document, actions: actions as Action[], isFirstVersion: /^1(\.0|$)/.test(version) };
  } catch (error) {
    throw error instanceof Problem ? new Problem(`${name}: ${messageOf(error)}`) : error;
  }
}
