// Writes new values in the manner of the file that they go into.
import { dump } from "js-yaml";
import { stringifyJson } from "../../json/text.ts";
import { isObject, type Json } from "../../json/value.ts";

export type Style = {
  isJson: boolean;
  lineBreak: string;
  /** One level of indentation. */
  step: string;
  /** What follows a colon or a comma within a line. */
  space: string;
  /** YAML's dashes stand under their key, not indented. */
  flushLists: boolean;
  /** A list of plain values takes one line. */
  shortLists: boolean;
  quote: "'" | '"';
};

export function styleOf(text: string, isJson: boolean): Style {
  const head = text.slice(0, 200_000);
  const count = (form: RegExp) => head.match(form)?.length ?? 0;
  return {
    isJson,
    lineBreak: head.includes("\r\n") ? "\r\n" : "\n",
    step: (isJson ? /\n([ \t]+)\S/ : /^\S.*:\r?\n( +)[^\s#-]/m).exec(head)?.[1] ?? "  ",
    space: isJson && !/^[^:]*": /.test(head) ? "" : " ",
    flushLists: /^( *)[^\s#-].*:\r?\n\1- /m.test(head),
    shortLists: !isJson || /: \["/.test(head),
    quote: count(/: "/g) > count(/: '/g) ? '"' : "'",
  };
}

/** A member of an object, or with no key an item of a list. */
export type Entry = [key: string | undefined, value: Json];

export type Writer = {
  style: Style;
  /** The text of a member that only moves, for the indentation that it moves to. */
  moved?(key: string, value: Json, indent: string): string | undefined;
};

/** Where an entry goes: on lines of its own with this indentation, or within a line. */
export type Position = { indent?: string; isFlow: boolean };

export const entriesOf = (value: Json): Entry[] =>
  Array.isArray(value) ? value.map((item) => [undefined, item]) : isObject(value) ? Object.entries(value) : [];

const isNested = (value: Json) => Array.isArray(value) || isObject(value);

function writeScalar(value: Json, { isJson, quote }: Style): string {
  if (isJson || typeof value !== "string") return stringifyJson(value);
  // Inside a flow list, a string is written so that it can stand anywhere, on one line.
  return dump([value], { flowLevel: 0, lineWidth: -1, quotingType: quote }).trim().slice(1, -1);
}

function fitsOneLine(value: Json, { shortLists }: Style): boolean {
  const isShort = shortLists && Array.isArray(value) && value.length <= 8 && !value.some(isNested);
  return isShort || entriesOf(value).length === 0;
}

/** A value in brackets or a scalar. */
export function writeFlow(value: Json, indent: string | undefined, writer: Writer): string {
  const { style } = writer;
  if (!isNested(value)) return writeScalar(value, style);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const inner = indent === undefined || fitsOneLine(value, style) ? undefined : indent + style.step;
  const parts = entriesOf(value).map((entry) => writeEntry(entry, { indent: inner, isFlow: true }, writer));
  if (inner !== undefined) {
    const lines = parts.map((part) => style.lineBreak + inner + part);
    return `${open}${lines.join(",")}${style.lineBreak}${indent}${close}`;
  }
  const padding = isObject(value) && parts.length > 0 ? style.space : "";
  return open + padding + parts.join(`,${style.space}`) + padding + close;
}

export const writeBlock = (entries: Entry[], indent: string, writer: Writer): string =>
  entries.map((entry) => writeEntry(entry, { indent, isFlow: false }, writer)).join(writer.style.lineBreak + indent);

/** All that follows the colon or the dash of an entry in a block. */
export function writeAfterKey([key, value]: Entry, indent: string, writer: Writer): string {
  const { style } = writer;
  if (fitsOneLine(value, style)) return ` ${writeFlow(value, undefined, { style })}`;
  if (key === undefined) return ` ${writeBlock(entriesOf(value), `${indent}  `, writer)}`;
  const inner = Array.isArray(value) && style.flushLists ? indent : indent + style.step;
  return style.lineBreak + inner + writeBlock(entriesOf(value), inner, writer);
}

export function writeEntry(entry: Entry, { indent, isFlow }: Position, writer: Writer): string {
  const [key, value] = entry;
  const moved = key === undefined ? undefined : writer.moved?.(key, value, indent ?? "");
  if (moved !== undefined) return moved;
  const name = key === undefined ? undefined : `${writeScalar(key, writer.style)}:`;
  if (!isFlow) return (name ?? "-") + writeAfterKey(entry, indent ?? "", writer);
  return (name === undefined ? "" : name + writer.style.space) + writeFlow(value, indent, writer);
}

/** A whole new document. */
export function writeDocument(value: Json, isJson: boolean): string {
  if (isJson) return `${stringifyJson(value, 2)}\n`;
  return `${writeBlock(entriesOf(value), "", { style: { ...styleOf("", false), quote: '"' } })}\n`;
}
