import type { Tool } from "../model.ts";
import type { SchemaView } from "../schema/model.ts";
import type { Replace } from "./bound.ts";
import type { Marks } from "./classify.ts";
import { findDecoded } from "./escapes.ts";
import { rootField } from "./fields.ts";
import { findSecrets, unescaped } from "./json.ts";
import { findInProse } from "./prose.ts";
import { replaceSpans } from "./spans.ts";

/** The arguments with each secret replaced, and all else as it was typed. A secret number becomes a string. */
export function replaceSecretArguments(
  text: string,
  tool: Tool,
  view: SchemaView | undefined,
  replace: Replace,
  marks?: Marks,
): string {
  const prose = (written: string) => findDecoded(written, (plain) => findInProse(plain, marks));
  const spans = findSecrets(text, rootField(view, marks, tool), { prose });
  return replaceSpans(text, spans, ({ start, end, name = "value", quote }) => {
    const isNumber = quote === '"';
    const replacement = JSON.stringify(replace(unescaped(text.slice(start, end)), name, isNumber));
    return isNumber ? replacement : replacement.slice(1, -1);
  });
}
