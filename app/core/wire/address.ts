import { base64Of, percentDecode } from "../call/encode.ts";
import { Problem } from "../problem.ts";
import type { SourceOrigin } from "./origin.ts";

export const isWebAddress = (text: string): boolean => /^https?:\/\//i.test(text);

/** The origin for a URL that the user gave. A user name and password in it become a header, which is kept secret. */
export function urlOrigin(text: string, headers: Record<string, string> = {}): Extract<SourceOrigin, { kind: "url" }> {
  if (!isWebAddress(text) || !URL.canParse(text)) throw new Problem("That is not a valid http or https URL.");
  const url = new URL(text);
  const credentials = url.username || url.password ? `${url.username}:${url.password}` : undefined;
  Object.assign(url, { username: "", password: "", hash: "" });
  if (credentials === undefined) return { kind: "url", url: url.href, headers };
  return {
    kind: "url",
    url: url.href,
    headers: { Authorization: `Basic ${base64Of(percentDecode(credentials))}`, ...headers },
  };
}

/** Reads `Name: value`. The message leaves out the value, which may be a secret. */
export function parseHeader(line: string): [name: string, value: string] {
  const [, name, value] = /^\s*([\w!#$%&'*+.^`|~-]+)\s*:([\t\x20-\x7e\x80-\xff]*)$/.exec(line) ?? [];
  if (!name || value === undefined) throw new Problem("Write a header as Name: value, on one line of Latin-1 text.");
  return [name, value.trim()];
}

/** Reads `NAME=value`. */
export function parseVariable(line: string): [name: string, value: string] {
  const [, name, value] = /^\s*([^\s=]+)=(.*)$/s.exec(line) ?? [];
  if (!name || value === undefined) throw new Problem("Write a variable as NAME=value.");
  return [name, value];
}
