import { visit } from "jsonc-parser";
import { childPointer } from "../json/pointer.ts";
import type { Fault, Judgement } from "../verdict/model.ts";
import type { FaultIndex } from "./fault-index.ts";
import type { Span, TextPart } from "./model.ts";
import type { ReplyView } from "./reply-view.ts";

/** Characters in one part of the exact text. A browser lays out this much in a few milliseconds. */
const PART = 24_000;

/**
 * Where each error and warning stands in a reply's text, in order. An array or object is marked at its opening
 * bracket, and so is a property that it lacks.
 */
export function findSpans(
  text: string,
  { faults, shows }: ReplyView,
  { envelope }: Judgement,
  isSequence: boolean,
): Span[] {
  if (shows === "text" || !faults.leadsToFault("")) return [];
  if (isSequence) return spansInLines(text, faults);
  if (envelope === undefined) return spansIn(text, "", faults);
  const base = shows === "value" ? "/structuredContent" : "";
  const inMessage = spansIn(text, `/result${base}`, faults);
  return inMessage.length > 0 ? inMessage : spansIn(text, base, faults);
}

/** JSON Lines: each line that is not blank is one item. An event stream is marked in the tree alone. */
function spansInLines(text: string, faults: FaultIndex): Span[] {
  if (!/^\s*[[{]/.test(text)) return [];
  const faulty = new Set(faults.keysBeneath(""));
  return [...text.matchAll(/\S.*/g)].flatMap(({ 0: line, index }, item) => {
    const spans = faulty.has(String(item)) ? spansIn(line, "", faults, `/${item}`) : [];
    return spans.map((span) => ({ ...span, start: span.start + index, end: span.end + index }));
  });
}

/** `base` leads from the text's root to the tree's, and `top` is the pointer of the text's root. */
function spansIn(text: string, base: string, faults: FaultIndex, top = ""): Span[] {
  const spans: Span[] = [];
  const containers: { pointer: string; start: number; key: string | number; lacking?: Set<string> }[] = [];
  const inner = (pointer: string) => (`${pointer}/`.startsWith(`${base}/`) ? pointer.slice(base.length) : undefined);

  function mark(pointer: string | undefined, start: number, end: number): void {
    if (pointer === undefined) return;
    for (const finding of faults.at(pointer)) {
      const { severity } = (faults.faults[finding] as Fault).finding;
      if (severity !== "info") spans.push({ start, end, pointer, finding, severity });
    }
  }

  function nextPointer(): string {
    const parent = containers.at(-1);
    if (!parent) return top;
    if (typeof parent.key === "number") parent.key += 1;
    else parent.lacking?.delete(parent.key);
    return childPointer(parent.pointer, parent.key);
  }

  /** Returning false skips everything up to the closing bracket. */
  function enter(start: number, key: string | number): boolean {
    const pointer = nextPointer();
    const place = inner(pointer);
    mark(place, start, start + 1);
    const faulty = place === undefined ? [] : faults.keysBeneath(place);
    containers.push({ pointer, start, key, lacking: key === "" && faulty.length > 0 ? new Set(faulty) : undefined });
    return faulty.length > 0 || base.startsWith(`${pointer}/`);
  }

  function leave(): void {
    const { pointer = "", start = 0, lacking = [] } = containers.pop() ?? {};
    for (const key of lacking) mark(inner(childPointer(pointer, key)), start, start + 1);
  }

  visit(text, {
    onObjectBegin: (start) => enter(start, ""),
    onArrayBegin: (start) => enter(start, -1),
    onObjectEnd: leave,
    onArrayEnd: leave,
    onObjectProperty(key) {
      const parent = containers.at(-1);
      if (parent) parent.key = key;
    },
    onLiteralValue: (_, start, length) => mark(inner(nextPointer()), start, start + length),
  });
  return spans.sort((a, b) => a.start - b.start);
}

export const partHolding = (offset: number): number => Math.floor(offset / PART);

export function textPart(text: string, spans: Span[], wanted: number): TextPart {
  const parts = Math.max(1, Math.ceil(text.length / PART));
  const part = Math.min(Math.max(wanted, 0), parts - 1);
  // A cut never falls between the two halves of one character.
  const cutAt = (offset: number) => ((text.codePointAt(offset - 1) ?? 0) > 0xffff ? offset + 1 : offset);
  const [from, to] = [cutAt(part * PART), cutAt((part + 1) * PART)];
  return {
    part,
    parts,
    text: text.slice(from, to),
    spans: spans
      .filter(({ start, end }) => start < to && end > from)
      .map((span) => ({ ...span, start: Math.max(span.start, from) - from, end: Math.min(span.end, to) - from })),
  };
}
