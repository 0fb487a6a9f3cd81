// The one door for all that leaves memory: the store, files, recordings, reports and the clipboard.
import type { Pair } from "../call/model.ts";
import { parseJson, stringifyJson } from "../json/text.ts";
import type { Json } from "../json/value.ts";
import type { Finding, Tool } from "../model.ts";
import { viewOfBundle } from "../schema/bundle-view.ts";
import type { SchemaView } from "../schema/model.ts";
import { decodeReply } from "../verdict/decode.ts";
import type { Contract, RawReply, ReplyHead, Verdict } from "../verdict/model.ts";
import type { Marks } from "./classify.ts";
import { findDecoded } from "./escapes.ts";
import { type Field, rootField, UNNAMED } from "./fields.ts";
import { headerSecrets, isSecretHeader } from "./headers.ts";
import { type Finders, findSecrets } from "./json.ts";
import { KnownSecrets } from "./known.ts";
import { isMasked, MASK, maskSpans } from "./mask.ts";
import { findInProse } from "./prose.ts";
import { messageField, SCHEMA, type ToolViews } from "./protocol.ts";

/** A value that a message quotes: a string, a number, or a word that a parser stopped at. */
const QUOTED = /"((?:[^"\\]|\\.){1,16})"|(?<![\w.])\d{4,7}(?![\w])/g;

/** Masks the secrets that it is given and those that it can tell. Each one that it meets is known from then on. */
export class Masker {
  readonly #known = new KnownSecrets();
  /** Looked for only where a message quotes them. */
  readonly #words = new Set<string>();
  readonly #marks: Marks | undefined;
  readonly #finders: Required<Finders>;
  readonly #any: Field;

  constructor(secrets: Iterable<string> = [], marks?: Marks) {
    this.#marks = marks && Object.keys(marks).length > 0 ? marks : undefined;
    this.#any = rootField(undefined, this.#marks);
    const prose = (text: string) => findInProse(text, this.#marks);
    const known = (text: string) => this.#known.find(text);
    this.#finders = { prose: (text) => findDecoded(text, prose), known: (text) => this.#find(text, known) };
    this.learn(secrets);
  }

  get secrets(): string[] {
    return [...this.#known.values];
  }

  get size(): number {
    return this.#known.values.size;
  }

  learn(secrets: Iterable<string>): void {
    for (const secret of secrets) this.#known.add(secret);
  }

  /** Any text. JSON, or JSON within it, keeps its layout and stays JSON. */
  readonly text = (text: string): string => this.#mask(text, this.#any);

  /** Only the secrets that are known by now. */
  readonly known = (text: string): string => this.#maskKnown(text, UNNAMED);

  /** Likewise, in a description that is stored to be opened again. Its examples and keywords stay. */
  readonly knownInSchema = (text: string): string => this.#maskKnown(text, SCHEMA);

  json(text: string, view?: SchemaView): string {
    return this.#mask(text, rootField(view, this.#marks));
  }

  value(value: Json, view?: SchemaView): Json {
    const text = stringifyJson(value);
    const masked = this.json(text, view);
    return masked === text ? value : parseJson(masked);
  }

  arguments(text: string, tool: Tool, view?: SchemaView): string {
    return this.#mask(text, rootField(view, this.#marks, tool));
  }

  /** A tool list, a schema or a description, in which a field named `password` holds none. */
  schema(text: string): string {
    return this.#mask(text, SCHEMA);
  }

  /** An MCP message. */
  message(text: string, views: ToolViews = {}): string {
    return this.#mask(text, messageField(views, this.#marks));
  }

  /** The very same bytes, unless they are text that holds a secret. That comes back as UTF-8. */
  reply({ head, body }: RawReply, contract?: Contract): RawReply {
    const read = decodeReply(head, body);
    const text = read.text.slice(0, 1000).includes("\0") ? "" : read.text;
    const safe = this.replyText(head, text, contract);
    if (safe.text === text) return { head: safe.head, body };
    const { notEncodedAs } = read.head;
    return {
      head: { ...asUtf8(safe.head), ...(notEncodedAs && { notEncodedAs }) },
      body: new TextEncoder().encode(safe.text),
    };
  }

  replyText(head: ReplyHead, text: string, contract?: Contract): { head: ReplyHead; text: string } {
    if (head.kind === "http") this.learn(headerSecrets(head.headers, this.#marks));
    const output = contract?.schema && viewOfBundle(contract.schema);
    const isMessage = head.kind === "mcp" || (contract?.kind === "mcp" && text.includes('"jsonrpc"'));
    const root = isMessage ? messageField({ output }, this.#marks) : this.#valueField(output, contract);
    const masked = this.#mask(text, root);
    const safe = this.head(head);
    return { head: masked === text ? safe : { ...safe, masked: true }, text: masked };
  }

  head(given: ReplyHead): ReplyHead {
    const head = given.findings ? { ...given, findings: given.findings.map(this.finding) } : given;
    if (head.kind === "mtp") return { ...head, stderr: this.text(head.stderr) };
    if (head.kind !== "http") return head;
    const headers = head.headers.map(
      ([name, value]): Pair => [name, isSecretHeader([name, value], this.#marks) ? MASK : this.text(value)],
    );
    const masked = headers.some(([, value]) => isMasked(value)) || head.masked;
    return { ...head, statusText: this.text(head.statusText), headers, ...(masked && { masked }) };
  }

  /** Findings quote the reply, so give it too, unless it has passed this door already. */
  verdict(verdict: Verdict, reply?: RawReply, contract?: Contract): Verdict {
    const { outcome, reason, noSchema, findings } = verdict;
    if (reply && (findings.length > 0 || (reason && !noSchema))) this.reply(reply, contract);
    return { outcome, reason: reason && this.words(reason), noSchema, findings: findings.map(this.finding) };
  }

  readonly finding = <T extends Finding>(finding: T): T => ({
    ...finding,
    message: this.words(finding.message),
    ...(finding.hint && { hint: this.words(finding.hint) }),
    ...(finding.dataPointers && { dataPointers: finding.dataPointers.map((pointer) => this.#pointer(pointer)) }),
  });

  /** A message of Outshape's own. It quotes values away from their fields, so short secrets are looked for too. */
  readonly words = (message: string): string => {
    const spans = this.#finders.prose(message).concat(this.#finders.known(message));
    return maskSpans(message, spans).replace(QUOTED, (whole, inner?: string) => {
      const value = inner?.replace(/\\(.)/g, "$1") ?? whole;
      return this.#known.values.has(value) || this.#words.has(value) ? whole.replace(inner ?? whole, MASK) : whole;
    });
  };

  /** Its steps are keys, and are masked as keys are. */
  #pointer(pointer: string): string {
    return pointer.replace(/[^/]{8,}/g, (key) => Object.keys(this.value({ [key]: null }) ?? {})[0] ?? key);
  }

  /** A pasted MCP reply may be a result around the value. */
  #valueField(output: SchemaView | undefined, contract: Contract | undefined): Field {
    const value = rootField(output, this.#marks);
    if (contract?.kind !== "mcp") return value;
    const result = messageField({ output }, this.#marks).child("result");
    return { ...value, child: (key) => (key === "structuredContent" || key === "content" ? result : value).child(key) };
  }

  #find(text: string, known: Finders["prose"]) {
    return text.length < 5 || this.#known.values.size === 0 ? [] : findDecoded(text, known);
  }

  #maskKnown(text: string, root: Field): string {
    if (this.#finders.known(text).length === 0) return text;
    return maskSpans(text, this.#findKnown(text, root));
  }

  #findKnown(text: string, root: Field) {
    return findSecrets(text, root, { prose: () => [], known: this.#finders.known });
  }

  #mask(text: string, root: Field): string {
    const spans = findSecrets(text, root, this.#finders);
    const before = this.size;
    for (const { value, isWord } of spans) {
      if (isWord) this.#words.add(value);
      else this.#known.add(value);
    }
    // What one field has shown to be a secret may stand in another, before it or after.
    const echoes = this.size === before ? [] : this.#findKnown(text, root);
    return maskSpans(text, echoes.concat(spans));
  }
}

function asUtf8(head: ReplyHead): ReplyHead {
  if (head.kind !== "http") return head;
  const renamed = (type: string) => type.replace(/charset=(?!"?utf-8)[^;]+/i, "charset=utf-8");
  return {
    ...head,
    headers: head.headers.map(([name, value]) => [name, /^content-type$/i.test(name) ? renamed(value) : value]),
  };
}
