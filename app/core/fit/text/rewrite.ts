import { groupBy } from "../../infer/columns.ts";
import { equalJson } from "../../json/equal.ts";
import { tryParseJson } from "../../json/text.ts";
import type { Json } from "../../json/value.ts";
import { Problem } from "../../problem.ts";
import { looksLikeJson, parseDocument, withoutByteOrderMark, withoutCopyMarks } from "../../text/document.ts";
import { outlineJson } from "../../text/outline-json.ts";
import { outlineYaml } from "../../text/outline-yaml.ts";
import { Editor } from "./editor.ts";
import { TextNode } from "./nodes.ts";
import { applySplices, type Splice } from "./splice.ts";
import { styleOf } from "./write.ts";

/** Editing an anchor changes its aliases too, which the next pass puts right. */
const MOST_PASSES = 6;

export type Rewritten = { text: string; splices: Splice[] };

/**
 * Edits JSON or YAML text until it holds `wanted`. Comments, order and layout stay as they were written. The result is
 * read again, so it holds exactly that value. `held` is what the text holds now, if the caller knows.
 */
export function rewrite(written: string, name: string, wanted: Json, held?: Json): Rewritten {
  const body = withoutByteOrderMark(written);
  const shift = written.length - body.length;
  const read = (text: string) => parseDocument(withoutCopyMarks(text), name, () => {});
  const isJson = looksLikeJson(withoutCopyMarks(body)) && (!/\.ya?ml$/i.test(name) || tryParseJson(body) !== undefined);
  let [text, value] = [body, held ?? read(body)];
  let splices: Splice[] = [];
  for (let pass = 0; !equalJson(value, wanted); pass += 1) {
    const failure = new Problem(`${name} cannot be edited in place. Write an overlay instead, with --out-overlay.`);
    if (pass === MOST_PASSES) throw failure;
    const found = splicesFor(withoutCopyMarks(text), isJson, value, wanted);
    text = applySplices(text, found);
    splices = pass === 0 ? found : [{ start: 0, end: body.length, text }];
    try {
      value = read(text);
    } catch (error) {
      throw error instanceof Problem ? failure : error;
    }
  }
  return {
    text: written.slice(0, shift) + text,
    splices: splices.map((splice) => ({ ...splice, start: splice.start + shift, end: splice.end + shift })),
  };
}

const anchorsIn = (text: string) => [...text.matchAll(/(?<=[\s[{,])&([^\s,[\]{}]+)/g)];

function splicesFor(text: string, isJson: boolean, value: Json, wanted: Json): Splice[] {
  const outline = isJson ? outlineJson(text) : outlineYaml(text);
  if (!outline) return [];
  const root = new TextNode(text, outline, value);
  const style = styleOf(text, isJson);
  let editor = new Editor(text, style);
  let splices = editor.edit(root, wanted);
  const anchors = isJson ? [] : anchorsIn(text);
  if (anchors.length === 0) return splices;

  const left = new Set(anchorsIn(applySplices(text, splices)).map(([, name]) => name));
  const lost = anchors.flatMap(([, name = ""]) => (left.has(name) ? [] : name));
  if (lost.length > 0) {
    editor = new Editor(text, style, lost);
    splices = editor.edit(root, wanted);
  }
  // When all aliases part from their anchor, the first becomes the anchor, and the others stay as they are.
  for (const [name, [first, ...others]] of groupBy(editor.aliases, ({ node }) => node.alias ?? "")) {
    const [anchor, second] = anchors.filter(([, each]) => each === name);
    const uses = [...text.matchAll(/(?<=[\s[{,])\*([^\s,[\]{}]+)/g)].filter(([, each]) => each === name).length;
    if (!first || !anchor || second || others.length === 0 || uses !== others.length + 1) continue;
    const mark = { start: anchor.index - 1, end: anchor.index + anchor[0].length, text: "" };
    const isTouched = splices.some(({ start, end }) => start < mark.end && end > mark.start);
    const all = new Set([first, ...others].map(({ splice }) => splice));
    const rest = splices.filter((splice) => !all.has(splice));
    if (isTouched ? !lost.includes(name) : text[mark.start] !== " ") continue;
    if (rest.length + all.size !== splices.length || !others.every((other) => equalJson(other.wanted, first.wanted)))
      continue;
    splices = [...rest, ...(isTouched ? [] : [mark]), editor.replace(first.node, first.wanted, name)];
  }
  return splices;
}
