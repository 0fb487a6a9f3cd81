// The strings of a result that have a form of their own: base64 and addresses.
import { childPointer } from "../json/pointer.ts";
import { asArray, asObject, type Json, type JsonObject } from "../json/value.ts";
import type { Severity } from "../model.ts";
import { preview, quote } from "../text/phrases.ts";
import { uriFault } from "./formats/uri.ts";

export type Breach = { pointer: string; severity: Severity; message: string; hint?: string; count?: number };

type Check = (text: string) => Omit<Breach, "pointer"> | undefined;

const BASE64_SLIPS: [form: RegExp, hint: string][] = [
  [/^data:/, 'This is a data URL. Cut off its prefix, up to and with the comma: the type goes in "mimeType".'],
  [/^https?:/, "This is an address. Send the bytes themselves, or a block of the type resource_link."],
  [/^b['"]/, "These are Python's bytes, printed with str(). Use base64.b64encode(data).decode()."],
  [/^[\w=-]*[_-][\w=-]*$/, "This is the URL-safe alphabet. Use the standard one, with + and /."],
];

const checkBase64: Check = (text) => {
  if (
    text.length % 4 === 0 &&
    !/[^A-Za-z\d+/]/.test(text.slice(0, text.endsWith("==") ? -2 : text.endsWith("=") ? -1 : undefined))
  )
    return undefined;
  try {
    atob(text);
  } catch {
    const hint = BASE64_SLIPS.find(([form]) => form.test(text.slice(0, 2000)))?.[1];
    return { severity: "error", message: `${preview(text)} is not base64.`, hint };
  }
  const message = `The base64 ${/\s/.test(text) ? "has spaces or line breaks" : "lacks its padding"}.`;
  return { severity: "warning", message, hint: "The TypeScript SDKs read it, but a strict decoder does not." };
};

const checkAddress: Check = (text) => {
  const fault = uriFault(text);
  const isReadable = URL.canParse(text);
  if (fault === undefined && isReadable) return undefined;
  const hint = /^([a-z][a-z\d+.-]*):/i.test(text) ? fault : "It needs a scheme, as in file:///notes/a.txt.";
  // Every client reads an address that merely lacks its escapes.
  return { severity: isReadable ? "warning" : "error", message: `${quote(text)} is not a URI.`, hint };
};

/** The first breach of each kind. */
export function stringBreaches({ content }: JsonObject): Breach[] {
  const found = new Map<string, Breach>();
  for (const [index, block] of asArray(content).map(asObject).entries()) {
    const hold = (check: Check, value: Json | undefined, ...path: string[]) => {
      const breach = typeof value === "string" && check(value);
      if (!breach) return;
      const key = `${path} ${breach.severity}`;
      const first = found.get(key) ?? { ...breach, pointer: childPointer("/content", index, ...path) };
      found.set(key, { ...first, count: (first.count ?? 0) + 1 });
    };
    if (block.type === "image" || block.type === "audio") hold(checkBase64, block.data, "data");
    if (block.type === "resource_link") hold(checkAddress, block.uri, "uri");
    if (block.type !== "resource") continue;
    const { uri, text, blob } = asObject(block.resource);
    hold(checkAddress, uri, "resource", "uri");
    if (typeof text !== "string") hold(checkBase64, blob, "resource", "blob");
  }
  return [...found.values()];
}
