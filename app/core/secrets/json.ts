// Finds the secret fields of JSON in its text, so that all else can stay as it is written. The text need not be valid:
// a draft is stored while it is being typed, and a log has JSON between other words.
import { isSecretAt } from "./classify.ts";
import { BACKSLASHES, decoded, inWritten } from "./escapes.ts";
import type { Field } from "./fields.ts";
import { Grade, higher } from "./grade.ts";
import { SHORTEST_SECRET } from "./known.ts";
import { isWord, looksGenerated, looksRandom } from "./looks.ts";
import { afterItem, roleOf, type Speech, speechOf, speechOfFlag } from "./pairs.ts";
import { findShapes } from "./shapes.ts";
import type { Finder, Span } from "./spans.ts";

/** What to look for besides secret fields: by shape and the name before it, and by value. */
export type Finders = { prose: Finder; known?: Finder };

type Frame = {
  start: number;
  field: Field;
  /** The key or the index of the member that is being read. */
  key: string | number;
  /** The least grade of all in it, which a pair's name has given. */
  floor: Grade;
  speech: Speech;
  /** The item before, where that is a string. */
  previous?: string;
  maskedKeys: number;
};

const JSON_START = /^\s*(?:"|\[\s*[[{"\d\]-]|\{)/;
const OBJECT_START = /\{\s*"/g;
const BARE = /[^\s"{}[\],:]+/y;
const BEFORE_COLON = /\s*:/y;
const NUMBER = /^-?\d[\d.eE+-]*$/;
const DEEPEST_NESTING = 4;
/** Below this, only the name that a value stands under is read. */
const DEEPEST_FIELD = 1000;
const MOST_REMEMBERED = 1000;
const [QUOTE, BACKSLASH, NEWLINE, SPACE, COMMA, COLON] = [34, 92, 10, 32, 44, 58];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [91, 93, 123, 125];

/** The secrets in any text. `root` describes the JSON that it is, or that stands in it. */
export function findSecrets(text: string, root: Field, finders: Finders, nesting = 0): Span[] {
  const scan = new Scan(text, root, finders, nesting);
  scan.run();
  // A name may come after the value that it speaks for.
  if (scan.heardLate) scan.run();
  return scan.isAllJson ? scan.spans : scan.spans.concat(inText(text, finders));
}

const inText = (text: string, { prose, known }: Finders) => (known ? prose(text).concat(known(text)) : prose(text));

class Scan {
  spans: Span[] = [];
  isAllJson = true;
  heardLate = false;
  readonly #text: string;
  readonly #root: Field;
  readonly #finders: Finders;
  readonly #nesting: number;
  /** By the offset of the object. */
  readonly #speeches = new Map<number, Speech>();
  readonly #plainWords = new Set<string>();
  #lastValueKey = -1;

  constructor(text: string, root: Field, finders: Finders, nesting: number) {
    this.#text = text;
    this.#root = root;
    this.#finders = finders;
    this.#nesting = nesting;
  }

  run(): void {
    const text = this.#text;
    this.spans = [];
    for (let at = JSON_START.test(text) ? this.#readValue(0) : 0; at < text.length; ) {
      OBJECT_START.lastIndex = at;
      const next = OBJECT_START.exec(text)?.index ?? text.length;
      if (text.slice(at, next).trim() !== "") this.isAllJson = false;
      at = this.#readValue(next);
    }
  }

  /** Returns where the value ends. */
  #readValue(from: number): number {
    const text = this.#text;
    const open: Frame[] = [];
    let frame: Frame | undefined;
    for (let at = from; at < text.length; ) {
      const code = text.charCodeAt(at);
      if (code <= SPACE || code === COLON) {
        at++;
        continue;
      }
      if (code === COMMA) {
        if (typeof frame?.key === "number") frame.key++;
        at++;
      } else if (code === OPEN_OBJECT || code === OPEN_LIST) {
        if (frame) open.push(frame);
        frame = this.#enter(frame, at++, code === OPEN_LIST, open.length);
      } else if (code === CLOSE_OBJECT || code === CLOSE_LIST) {
        frame = open.pop();
        at++;
      } else at = code === QUOTE ? this.#readString(frame, at + 1) : this.#readBare(frame, at);
      if (!frame) return at;
    }
    return text.length;
  }

  #enter(parent: Frame | undefined, start: number, isList: boolean, depth: number): Frame {
    const field = parent ? (depth > DEEPEST_FIELD ? parent.field : parent.field.child(parent.key)) : this.#root;
    const speech = this.#speeches.get(start) ?? (parent?.speech.isSecretKind ? SECRET_KIND : SILENCE);
    return { start, field, key: isList ? 0 : "", floor: parent ? floorIn(parent) : Grade.label, speech, maskedKeys: 0 };
  }

  #readString(frame: Frame | undefined, start: number): number {
    const text = this.#text;
    let end = start;
    let hasEscapes = false;
    for (let code = text.charCodeAt(end); end < text.length && code !== QUOTE && code !== NEWLINE; ) {
      if (code === BACKSLASH) hasEscapes = true;
      end += code === BACKSLASH ? 2 : 1;
      code = text.charCodeAt(end);
    }
    if (text.charCodeAt(end) !== QUOTE) this.isAllJson = false;
    const written = text.slice(start, end);
    const value = hasEscapes ? unescaped(written) : written;
    const found =
      frame && this.#isKey(frame, value, end + 1) ? this.#inKey(frame, value) : this.#inString(frame, value);
    for (const span of hasEscapes && found.length > 0 ? inWritten(found, written, BACKSLASHES) : found) {
      const quote = span.quote && JSON.stringify(span.quote).slice(1, -1);
      this.spans.push({ ...span, start: start + span.start, end: start + span.end, quote });
    }
    return end + 1;
  }

  #readBare(frame: Frame | undefined, start: number): number {
    BARE.lastIndex = start;
    const end = BARE.test(this.#text) ? BARE.lastIndex : start + 1;
    const value = this.#text.slice(start, end);
    if (frame) frame.previous = undefined;
    if (value === "true" && typeof frame?.key === "string" && !frame.field.isSchema)
      this.#heed(frame, speechOfFlag(frame.key, frame.speech));
    if (!frame || value === "true" || value === "false" || value === "null") return end;
    const isNumeric = NUMBER.test(value);
    if (!isNumeric) this.isAllJson = false;
    if (!isNumeric && this.#isKey(frame, value.replaceAll("'", ""), end)) return end;
    const { name, grade, mark, isFixed } = frame.field.child(frame.key);
    const isSecret = mark ? mark === "secret" : isSecretAt(higher(grade, floorIn(frame)), value, isNumeric);
    const isKnown = () => this.#finders.known?.(value).some((span) => span.end - span.start === value.length);
    if (!isFixed && (isSecret || isKnown())) this.spans.push({ start, end, value, name, quote: '"' });
    return end;
  }

  #isKey(frame: Frame, value: string, after: number): boolean {
    if (typeof frame.key === "number") return false;
    BEFORE_COLON.lastIndex = after;
    if (this.#text.charCodeAt(after) !== COLON && !BEFORE_COLON.test(this.#text)) return false;
    frame.key = value;
    const role = roleOf(value);
    if (role === "value" || role === "content" || role === "privatePart") this.#lastValueKey = after;
    return true;
  }

  /**
   * A name or an id stays, even where a secret is spelled the same. But a map can be keyed by tokens, and a server
   * that takes a body for a form echoes all of it as a key.
   */
  #inKey(frame: Frame, key: string): Span[] {
    const spans = this.#inWord(key);
    if (spans.length === 0) return spans;
    const isToken = (text: string) => /[\s"=]/.test(key) || looksRandom(text) || findShapes(text).length > 0;
    const found = spans.filter(({ start, end }) => isToken(key.slice(start, end)));
    if (found.length > 0) frame.maskedKeys += 1;
    return frame.maskedKeys > 1 ? found.map((span) => ({ ...span, suffix: String(frame.maskedKeys) })) : found;
  }

  /** A password may well be a word, which must not garble a key or a protocol. */
  #inWord(word: string): Span[] {
    if (word.length < SHORTEST_SECRET || this.#plainWords.has(word)) return [];
    const found = inText(word, this.#finders).filter(({ start, end }) => looksGenerated(word.slice(start, end)));
    if (found.length === 0 && this.#plainWords.size < MOST_REMEMBERED) this.#plainWords.add(word);
    return found;
  }

  #inString(frame: Frame | undefined, value: string): Span[] {
    const field = frame ? frame.field.child(frame.key) : this.#root;
    const { name, mark } = field;
    const floor = frame ? floorIn(frame) : Grade.label;
    if (frame && !frame.field.isSchema) this.#hear(frame, value);
    if (field.isFixed || value === "") return this.#inWord(value);
    if (mark === "plain") return this.#finders.known?.(value) ?? [];
    const grade = mark ? Grade.secret : higher(field.grade, floor);
    if (isSecretAt(grade, value)) {
      const start = /^(?:Bearer|Basic) (?=.)/.exec(value)?.[0].length ?? 0;
      return [{ start, end: value.length, value, name, isWord: grade < Grade.text && isWord(value) }];
    }
    if (value.length < 5) return [];
    const mayHoldJson = this.#nesting < DEEPEST_NESTING && value.includes('"');
    const found = mayHoldJson
      ? findSecrets(value, field.inner ?? field, this.#finders, this.#nesting + 1)
      : inText(value, this.#finders);
    return found.length === 0 ? found : found.map((span) => ({ ...span, name: span.name ?? name }));
  }

  #hear(frame: Frame, value: string): void {
    if (typeof frame.key === "number") frame.previous = value;
    else this.#heed(frame, speechOf(frame.key, value, frame.speech));
  }

  #heed(frame: Frame, speech: Speech): void {
    if (speech === frame.speech) return;
    frame.speech = speech;
    if (this.#lastValueKey < frame.start) return;
    this.#speeches.set(frame.start, speech);
    this.heardLate = true;
  }
}

const SILENCE: Speech = { grade: Grade.label, isSecretKind: false };
const SECRET_KIND: Speech = { ...SILENCE, isSecretKind: true };

/** The least grade of the member that is being read. */
function floorIn({ floor, speech, key, previous }: Frame): Grade {
  if (typeof key === "number") return previous === undefined ? floor : higher(floor, afterItem(previous, key));
  if (speech === SILENCE) return floor;
  const role = roleOf(key);
  if (speech.isWebKey && role === "privatePart") return higher(floor, Grade.text);
  if (speech.isSecretKind && (role === "value" || role === "content")) return higher(floor, Grade.text);
  return role === "value" ? higher(floor, speech.grade) : floor;
}

/** The native parser is several times as fast, where the escapes are JSON's own. */
export function unescaped(written: string): string {
  try {
    return JSON.parse(`"${written}"`);
  } catch {
    return decoded(written, BACKSLASHES);
  }
}
