import { cached } from "../cached.ts";
import { base64Of } from "../call/encode.ts";
import { decoded, findDecoded, PERCENTS } from "./escapes.ts";
import { withoutScheme } from "./looks.ts";
import { MASK, maskSpans } from "./mask.ts";
import type { Span } from "./spans.ts";

/** A shorter value is masked only in its own field, so that `PIN=1` does not garble a reply. */
export const SHORTEST_SECRET = 8;
/** What is left of a quoted value, however little room a message has for it. */
const SHORTEST_CUT = 4;
const LONGEST_CUT = 2000;
/** Of a longer secret only the text itself is looked for. */
const LONGEST_ENCODED = 8000;

const FILTER_BITS = 18;
/** Each step shifts a character 4 bits along, so the hash is that of the last 8. */
const step = (hash: number, code: number) => (hash << 4) ^ code;
const slotOf = (hash: number) => Math.imul(hash, 0x9e3779b1) >>> (32 - FILTER_BITS);

/** Secrets to look for in other text. Neither adding one nor searching takes longer as they grow in number. */
export class KnownSecrets {
  readonly values = new Set<string>();
  readonly #forms = new Set<string>();
  /** The lengths of the forms, by their first characters. */
  readonly #lengths = new Map<string, Set<number>>();
  readonly #byCutStart = new Map<string, string[]>();
  #filter: Uint8Array | undefined;

  add(given: string): void {
    // A server echoes a token without its scheme, and without the space that was pasted after it.
    const secret = withoutScheme(given);
    if (secret === "" || secret.includes(MASK) || this.values.has(secret)) return;
    this.values.add(secret);
    // One that was found in a URL is echoed decoded too.
    const plain = decoded(secret, PERCENTS);
    for (const each of new Set([secret, plain])) if (each.length >= SHORTEST_SECRET) this.#index(each);
  }

  #index(secret: string): void {
    for (const form of formsOf(secret)) this.#addForm(form);
    for (const form of new Set([secret, JSON.stringify(secret).slice(1, -1)])) {
      cached(this.#byCutStart, form.slice(0, SHORTEST_CUT), () => []).push(form);
    }
  }

  #addForm(form: string): void {
    this.#forms.add(form);
    cached(this.#lengths, form.slice(0, SHORTEST_SECRET), () => new Set()).add(form.length);
    let hash = 0;
    for (let at = 0; at < SHORTEST_SECRET; at++) hash = step(hash, form.charCodeAt(at));
    this.#filter ??= new Uint8Array(2 ** FILTER_BITS);
    this.#filter[slotOf(hash)] = 1;
  }

  find(text: string): Span[] {
    const filter = this.#filter;
    if (!filter) return [];
    const spans = text.includes("…") ? this.#findCut(text) : [];
    for (let at = 0, hash = 0; at < text.length; at++) {
      hash = step(hash, text.charCodeAt(at));
      const start = at + 1 - SHORTEST_SECRET;
      if (start < 0 || filter[slotOf(hash)] === 0) continue;
      for (const length of this.#lengths.get(text.slice(start, at + 1)) ?? []) {
        const value = text.slice(start, start + length);
        if (this.#forms.has(value)) spans.push({ start, end: start + value.length, value: "" });
      }
    }
    return spans;
  }

  /** A message shortens a long value, which leaves the start of a secret before the ellipsis. */
  #findCut(text: string): Span[] {
    const spans: Span[] = [];
    for (let from = 0, end = text.indexOf("…"); end >= 0; from = end + 1, end = text.indexOf("…", from)) {
      for (let start = Math.max(from, end - LONGEST_CUT); start <= end - SHORTEST_CUT; start++) {
        if (end - start < SHORTEST_SECRET && !/["`]/.test(text.charAt(start - 1))) continue;
        const candidates = this.#byCutStart.get(text.slice(start, start + SHORTEST_CUT));
        const piece = text.slice(start, end);
        if (candidates?.findLast((secret) => secret.startsWith(piece))) spans.push({ start, end: end + 1, value: "" });
      }
    }
    return spans;
  }
}

/** Hides these secrets in a word or an address. What may be JSON is for the `Masker`. */
export function hiding(secrets: string[]): (text: string) => string {
  const known = new KnownSecrets();
  for (const secret of secrets) known.add(secret);
  return (text) =>
    maskSpans(
      text,
      findDecoded(text, (plain) => known.find(plain)),
    );
}

/** The spellings that decoding escapes does not undo: a form's `+`, a shell's quotes, lost padding, hex and base64. */
function formsOf(secret: string): Set<string> {
  const quoted = [`'\\''`, `'"'"'`, "''"].map((quote) => secret.replaceAll("'", quote));
  const encoded = secret.length > LONGEST_ENCODED ? [] : [...hexForms(secret), ...base64Forms(secret)];
  const altered = [secret.replaceAll(" ", "+"), secret.replaceAll("+", " "), secret.replace(/(?<=.{8})==?$/, "")];
  return new Set([secret, ...altered, ...quoted, ...encoded]);
}

function hexForms(secret: string): string[] {
  const hex = Array.from(new TextEncoder().encode(secret), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return [hex, hex.toUpperCase()];
}

/**
 * Basic authentication encodes `user:password`, so the secret may start at any of the three places in a base64
 * group. For each, this takes the characters that depend on the secret alone.
 */
function base64Forms(secret: string): string[] {
  const bytes = new TextEncoder().encode(secret).length;
  const wholes = [0, 1, 2].map((lead) => base64Of(" ".repeat(lead) + secret));
  const inner = wholes.map((whole, lead) =>
    whole.slice(Math.ceil((lead * 4) / 3), Math.floor(((lead + bytes) * 4) / 3)),
  );
  return [wholes[0] ?? "", ...inner, ...inner.map((form) => form.replaceAll("+", "-").replaceAll("/", "_"))];
}
