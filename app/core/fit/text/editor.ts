// The splices that turn one value of a text into another, touching only what differs.
import { equalJson } from "../../json/equal.ts";
import { childOf } from "../../json/pointer.ts";
import { asArray, asObject, isObject, type Json, own, typeOf } from "../../json/value.ts";
import { columnOf, MERGE_KEY, type TextNode } from "./nodes.ts";
import { applySplices, type Splice } from "./splice.ts";
import {
  type Entry,
  entriesOf,
  type Position,
  type Style,
  type Writer,
  writeAfterKey,
  writeBlock,
  writeEntry,
  writeFlow,
} from "./write.ts";

/** What becomes of the members of an object or a list. */
type Plan = { kept: Map<TextNode, Json | undefined>; added: Entry[] };

const REST_OF_LINE = /[^\r\n]*/y;

export class Editor {
  /** The aliases that were written out, each with the value that it must have. */
  readonly aliases: { node: TextNode; wanted: Json; splice: Splice }[] = [];
  readonly #text: string;
  readonly #style: Style;
  /** Anchors that are about to go, so that their aliases must be written out though their values stay. */
  readonly #lost: string[];
  /** The new values of anchors, which their aliases get too. */
  readonly #edited = new Map<string, Json>();

  constructor(text: string, style: Style, lostAnchors: string[] = []) {
    this.#text = text;
    this.#style = style;
    this.#lost = lostAnchors;
  }

  edit(node: TextNode, wanted: Json): Splice[] {
    if (equalJson(node.value, wanted) && !(this.#usesLostAnchor(node) && (node.alias || node.members.length > 0)))
      return [];
    const { alias, anchor } = node;
    if (alias && equalJson(this.#edited.get(alias), wanted)) return [];
    if (anchor && !this.#lost.includes(anchor)) this.#edited.set(anchor, wanted);
    const plan = this.#plan(node, wanted);
    if (plan) return this.#editMembers(node, plan);
    const splice = this.replace(node, wanted);
    if (alias) this.aliases.push({ node, wanted, splice });
    return [splice];
  }

  /** Writes the whole value anew. */
  replace(node: TextNode, wanted: Json, anchor?: string): Splice {
    const { parent, valueStart, afterKey, end } = node;
    const writer = this.#writer(node.members);
    const mark = anchor === undefined ? "" : `&${anchor} `;
    const isEmpty = entriesOf(node.value ?? null).length === 0;
    if (parent ? parent.isFlow || (node.isFlow && !isEmpty) : node.isFlow) {
      const isInline = !isEmpty && !this.#text.slice(valueStart, end).includes("\n");
      const indent = isInline ? undefined : parent ? this.#positionOf(node).indent : "";
      return { start: valueStart, end, text: mark + writeFlow(wanted, indent, writer) };
    }
    if (!parent) return { start: valueStart, end, text: writeBlock(entriesOf(wanted), "", writer) || "{}" };
    const indent = " ".repeat(columnOf(this.#text, node.start));
    const isItem = Array.isArray(parent.value);
    let text = writeAfterKey([isItem ? undefined : node.key, wanted], indent, writer);
    // On the line of a dash, an anchor would belong to the first key.
    if (mark) text = ` ${mark.trim()}${isItem ? `${this.#style.lineBreak + indent} ` : ""}${text}`;
    return { start: afterKey, end, text: this.#withComments(text, node, indent) };
  }

  #usesLostAnchor = ({ start, end }: TextNode) =>
    this.#lost.some((name) => this.#text.slice(start, end).includes(`*${name}`));

  #plan(node: TextNode, wanted: Json): Plan | undefined {
    const { value = null, members } = node;
    if (members.length === 0 || typeOf(value) !== typeOf(wanted) || entriesOf(wanted).length === 0) return undefined;
    const kept: Plan["kept"] = new Map();
    if (Array.isArray(wanted)) {
      const isShorter = wanted.length < asArray(value).length;
      for (const member of members) {
        const next = wanted[kept.size];
        if (!isShorter || equalJson(member.value, next)) kept.set(member, next);
      }
      return { kept, added: entriesOf(wanted.slice(kept.size)) };
    }
    const spelled = new Set(members.map(({ key }) => key));
    const has = (key: string) => childOf(wanted, key) !== undefined;
    const merge = members.find((member) => member.key === MERGE_KEY && member.value === undefined);
    // A merged member can be overridden, but it only goes with the merge key.
    const merges =
      merge &&
      !this.#usesLostAnchor(merge) &&
      Object.keys(asObject(value)).every((key) => spelled.has(key) || has(key));
    for (const member of members)
      if (member === merge ? merges : has(member.key)) kept.set(member, childOf(wanted, member.key));
    const isNew = ([key = "", child]: Entry) => !spelled.has(key) && !(merges && equalJson(childOf(value, key), child));
    return { kept, added: entriesOf(wanted).filter(isNew) };
  }

  #editMembers(node: TextNode, { kept, added }: Plan): Splice[] {
    const { members } = node;
    const removed = members.filter((member) => !kept.has(member));
    const writer = this.#writer(removed);
    // New members take the place of one that goes. In a list they come last.
    const slot = added.length === 0 ? undefined : isObject(node.value) || kept.size === 0 ? removed[0] : undefined;
    const model = slot ?? (members.at(-1) as TextNode);
    const position = this.#positionOf(model);
    const separator = this.#separator(position);
    const written = added.map((entry) => writeEntry(entry, position, writer)).join(separator);

    const splices: Splice[] = [];
    let followsOne = false;
    for (const [index, member] of members.entries()) {
      const wanted = kept.get(member);
      if (wanted !== undefined) for (const splice of this.edit(member, wanted)) splices.push(splice);
      else if (member === slot) {
        const text = node.isFlow ? written : this.#withComments(written, member, position.indent ?? "");
        splices.push({ start: member.start, end: member.end, text });
      } else if (!kept.has(member)) {
        splices.push(this.#removal(member, followsOne ? members[index - 1] : undefined, members[index + 1], written));
      }
      followsOne ||= kept.has(member) || member === slot;
    }
    if (added.length > 0 && !slot) {
      const at = node.isFlow ? model.end : this.#endOfLine(model.end);
      splices.push({ start: at, end: at, text: separator + written });
    }
    return splices;
  }

  #removal(member: TextNode, before: TextNode | undefined, after: TextNode | undefined, moved: string): Splice {
    const { start, end } = member;
    const text = this.#text;
    if (member.parent?.isFlow)
      return before ? { start: before.end, end, text: "" } : { start, end: after?.start ?? end, text: "" };
    const lineEnd = this.#endOfLine(end);
    const comments = [
      ...member.comments.filter((comment) => !moved.includes(comment)),
      text.slice(end, lineEnd).trim(),
    ];
    const lineBreak = this.#style.lineBreak + " ".repeat(columnOf(text, start));
    if (comments.some(Boolean)) return { start, end: lineEnd, text: comments.filter(Boolean).join(lineBreak) };
    if (before) return { start: text.lastIndexOf(this.#style.lineBreak, start), end: lineEnd, text: "" };
    // The first member of a list's item shares its line with the dash, which the next one takes over.
    return { start, end: end + text.slice(end, after?.start).search(/\S|$/), text: "" };
  }

  /** A member that goes, and comes back deeper down, keeps its text. */
  #writer(going: TextNode[]): Writer {
    const unused = new Map(going.filter(({ parent }) => isObject(parent?.value)).map((member) => [member.key, member]));
    const moved = (key: string, value: Json, indent: string) => {
      const member = unused.get(key);
      if (!member || !isSameThing(member.value, value)) return undefined;
      unused.delete(key);
      const old = this.#positionOf(member).indent;
      const text = applySplices(this.#text, this.edit(member, value), member.start, member.end);
      return old === undefined ? text : text.replace(new RegExp(`\\n${old}(?![\\r\\n])`, "g"), `\n${indent}`);
    };
    return { style: this.#style, moved };
  }

  #positionOf({ start, parent }: TextNode): Position {
    const isFlow = parent?.isFlow ?? false;
    if (!isFlow) return { isFlow, indent: " ".repeat(columnOf(this.#text, start)) };
    let from = start;
    while (/[ \t]/.test(this.#text.charAt(from - 1))) from -= 1;
    return { isFlow, indent: this.#text[from - 1] === "\n" ? this.#text.slice(from, start) : undefined };
  }

  #separator({ isFlow, indent }: Position): string {
    const gap = indent === undefined ? this.#style.space : this.#style.lineBreak + indent;
    return isFlow ? `,${gap}` : gap;
  }

  #endOfLine(at: number): number {
    REST_OF_LINE.lastIndex = at;
    return at + (REST_OF_LINE.exec(this.#text)?.[0].length ?? 0);
  }

  /** The comments of a block that is written anew follow it. */
  #withComments(text: string, old: TextNode, indent: string): string {
    const lost = old.comments.filter((comment) => !text.includes(comment));
    return [text, ...lost].join(this.#style.lineBreak + indent);
  }
}

/** Whether a value is the old one, perhaps changed within. */
function isSameThing(old: Json | undefined, value: Json): boolean {
  if (isObject(old)) return isObject(value) && Object.keys(old).every((key) => own(value, key) !== undefined);
  return Array.isArray(old) ? Array.isArray(value) && value.length === old.length : equalJson(old, value);
}
