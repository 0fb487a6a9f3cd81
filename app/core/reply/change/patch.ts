// Edits JSON or YAML text in place, so that comments, order and layout stay as the user wrote them.
import { childPointer } from "../../json/pointer.ts";
import { stringifyJson } from "../../json/text.ts";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { looksLikeJson } from "../../text/document.ts";
import { locate } from "../../text/locate.ts";

/** A change to one member of the object at `pointer`, which now reads `holder` and has at least one member. */
export type Edit = { pointer: string; holder: JsonObject; key: string } & (
  | { action: "set"; value: Json }
  | { action: "prepend"; item: Json }
  | { action: "rename"; to: string }
  | { action: "remove" }
);

export type Splice = { start: number; end: number; text: string };

type Member = { start: number; end: number; json: boolean; flow: boolean; lineBreak: string; startsLine: boolean };

/** `undefined` where the text does not spell the member out, as with a YAML alias or merge key. */
export function spliceFor(text: string, edit: Edit): Splice | undefined {
  const { pointer, holder, key } = edit;
  if (edit.action === "set" && !Object.hasOwn(holder, key)) {
    const first = Object.keys(holder).reduce<Member | undefined>(
      (found, name) => found ?? memberAt(text, pointer, name),
      undefined,
    );
    return (
      first && {
        start: first.start,
        end: first.start,
        text: writeMember(key, edit.value, first, "") + separatorAfter(first),
      }
    );
  }
  if (edit.action === "prepend") {
    const first = memberAt(text, childPointer(pointer, key), "0");
    if (!first) return undefined;
    const separator = first.flow ? separatorAfter(first) : `${first.lineBreak.slice(0, -2)}- `;
    return { start: first.start, end: first.start, text: inline(edit.item, first.json) + separator };
  }
  const member = memberAt(text, pointer, key);
  if (!member) return undefined;
  const { start, end } = member;
  const old = text.slice(start, end);
  if (edit.action === "rename")
    return { start, end: start + old.indexOf(key) + key.length, text: old.slice(0, old.indexOf(key)) + edit.to };
  if (edit.action === "set") return { start, end, text: writeMember(key, edit.value, member, old) };
  return Object.keys(holder).length === 1 ? { start, end, text: member.flow ? "" : "{}" } : removal(text, member);
}

function memberAt(text: string, pointer: string, key: string): Member | undefined {
  const span = locate(text, childPointer(pointer, key));
  // What is not spelled out is located at its holder. So is the only member of a block mapping, but that has its key.
  const ancestor = locate(text, pointer);
  if (!span || (span.start === ancestor?.start && span.end === ancestor.end && !startsWithKey(text, span.start, key))) {
    return undefined;
  }
  const json = looksLikeJson(text);
  const before = text.slice(Math.max(0, span.start - 400), span.start);
  const flow = json || (/[{[,]\s*$/.test(before) && /^\s*[,}\]]/.test(text.slice(span.end, span.end + 400)));
  const indent = text.slice(span.start - span.column + 1, span.start);
  // The span of a block value runs on over the comments that follow it.
  const end = flow ? span.end : span.start + text.slice(span.start, span.end).replace(/(\s*\n\s*#.*)+$/, "").length;
  const startsLine = indent.trim() === "";
  const lineBreak = (text.includes("\r\n") ? "\r\n" : "\n") + (startsLine ? indent : " ".repeat(indent.length));
  return { start: span.start, end, json, flow, lineBreak, startsLine };
}

const startsWithKey = (text: string, start: number, key: string) =>
  text
    .slice(start, start + key.length + 3)
    .replace(/["']/g, "")
    .startsWith(`${key}:`);

const separatorAfter = ({ flow, startsLine, lineBreak }: Member) =>
  flow ? `,${startsLine ? lineBreak : " "}` : lineBreak;

function removal(text: string, { start, end, flow }: Member): Splice {
  const after = text.slice(end, end + 4000);
  const before = text.slice(Math.max(0, start - 4000), start);
  const comma = flow ? /^\s*,\s*/.exec(after)?.[0] : undefined;
  if (comma) return { start, end: end + comma.length, text: "" };
  const lead = (flow ? /,\s*$/ : /\r?\n[ \t]*$/).exec(before)?.[0];
  if (lead) return { start: start - lead.length, end, text: "" };
  // The first member of a list item shares its line with the dash, which the next member takes over.
  return { start, end: end + (/^(\s|#.*)*/.exec(after)?.[0].length ?? 0), text: "" };
}

/** A list that had one item to a line keeps that layout. */
function writeMember(key: string, value: Json, { json, flow, lineBreak }: Member, old: string): string {
  const name = inline(key, json);
  const itemBreak = (flow ? /\[(\r?\n[ \t]*)/ : /(\r?\n[ \t]*- )/).exec(old)?.[1];
  if (!Array.isArray(value) || value.length === 0 || itemBreak === undefined) return `${name}: ${inline(value, json)}`;
  const items = value.map((item) => itemBreak + inline(item, json));
  return flow ? `${name}: [${items.join(",")}${lineBreak}]` : `${name}:${items.join("")}`;
}

function inline(value: Json, json: boolean): string {
  if (Array.isArray(value)) return `[${value.map((item) => inline(item, json)).join(", ")}]`;
  if (isObject(value)) {
    const members = Object.entries(value).map(([key, child]) => `${inline(key, json)}: ${inline(child, json)}`);
    return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
  }
  const isPlainWord =
    typeof value === "string" &&
    /^[A-Za-z_][\w-]*$/.test(value) &&
    !/^(null|true|false|yes|no|on|off|y|n)$/i.test(value);
  return isPlainWord && !json ? value : stringifyJson(value);
}

/** Applies as many as do not overlap, and says which those were. */
export function applySplices<T extends Splice>(text: string, splices: T[]): { text: string; applied: T[] } {
  const applied: T[] = [];
  let result = "";
  let done = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (splice.start < done) continue;
    result += text.slice(done, splice.start) + splice.text;
    done = splice.end;
    applied.push(splice);
  }
  return { text: result + text.slice(done), applied };
}
