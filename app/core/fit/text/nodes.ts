// The parts of a JSON or YAML text, as exactly as editing needs them.
import { childOf } from "../../json/pointer.ts";
import { isObject, type Json, keysOf } from "../../json/value.ts";
import type { TextSpan } from "../../text/locate.ts";

export const MERGE_KEY = "<<";

const KEY = /(?:"(?:[^"\\]|\\.)*"\s*:|'(?:[^']|'')*'\s*:|.*?:(?=[\s[{]|$))/y;
/** What may stand before a value: space, comments, an anchor and a tag. */
const LEAD = /(?:\s|#.*|[&!][^\s,[\]{}]*)*/y;
const WRITTEN_NULL = /[ \t]+(?:[&!]\S*[ \t]+)*(?:~|null\b|\*)/iy;

function endOfMatch(form: RegExp, text: string, at: number): number {
  form.lastIndex = at;
  return form.test(text) ? form.lastIndex : at;
}

export const columnOf = (text: string, at: number): number => at - text.lastIndexOf("\n", at - 1) - 1;

/** A value in the text, with the key or the dash that leads to it. */
export class TextNode {
  readonly key: string;
  readonly value: Json | undefined;
  readonly parent: TextNode | undefined;
  /** At the key or the dash. */
  readonly start: number;
  /** After the colon or the dash. */
  readonly afterKey: number;
  readonly valueStart: number;
  /** Whether it is, or stands inside, `{…}` or `[…]`. */
  readonly isFlow: boolean;
  readonly #text: string;
  readonly #outline: TextSpan;
  #members: TextNode[] | undefined;

  constructor(text: string, outline: TextSpan, value: Json | undefined, parent?: TextNode, key = "") {
    this.#text = text;
    this.#outline = outline;
    this.key = key;
    this.value = value;
    this.parent = parent;
    const hasDash = Array.isArray(parent?.value) && !parent.isFlow;
    this.start = hasDash ? text.lastIndexOf("-", outline.start - 1) : outline.start;
    this.afterKey = isObject(parent?.value) ? endOfMatch(KEY, text, this.start) : this.start + Number(hasDash);
    const isEmpty =
      value === null && parent?.isFlow === false && endOfMatch(WRITTEN_NULL, text, this.afterKey) === this.afterKey;
    this.valueStart = isEmpty ? this.afterKey : endOfMatch(LEAD, text, this.afterKey);
    this.isFlow = parent?.isFlow || /[{[]/.test(text.charAt(this.valueStart));
  }

  get anchor(): string | undefined {
    return /&(\S+)/.exec(this.#text.slice(this.afterKey, this.valueStart).replace(/#.*/g, ""))?.[1];
  }

  /** The name of the anchor that this is an alias of. */
  get alias(): string | undefined {
    return this.#text[this.valueStart] === "*" ? this.#text.slice(this.valueStart + 1, this.end) : undefined;
  }

  /** Those that the text spells out, in its order. An alias has none, and a merge key is one. */
  get members(): TextNode[] {
    const keys = () => keysOf(this.value ?? null).map(String);
    this.#members ??= [...new Set(isObject(this.value) ? [...keys(), MERGE_KEY] : keys())]
      .flatMap((key) => {
        const outline = this.#text[this.valueStart] === "*" ? undefined : this.#outline.child(key);
        return outline ? new TextNode(this.#text, outline, childOf(this.value, key), this, key) : [];
      })
      .sort((a, b) => a.start - b.start);
    return this.#members;
  }

  /** The parser's end of a block runs on over the comments that follow it. */
  get end(): number {
    if (this.value === null && this.valueStart === this.afterKey && !this.isFlow) return this.afterKey;
    return (this.isFlow ? undefined : this.members.at(-1)?.end) ?? this.#outline.end;
  }

  /** The comments inside a block. */
  get comments(): string[] {
    const inside = (from: number, to: number) => this.#text.slice(from, to).match(/#.*/g) ?? [];
    const members = this.isFlow ? [] : this.members;
    if (members.length === 0) return inside(this.afterKey, this.valueStart);
    return members.flatMap((member, index) => [
      ...inside(members[index - 1]?.end ?? this.afterKey, member.start),
      ...member.comments,
    ]);
  }
}
