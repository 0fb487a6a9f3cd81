// The form for a URL, a path or a command, as text, and the source that it stands for.
import { shellWords } from "../../core/call/shell.ts";
import { splitWords } from "../../core/call/words.ts";
import { Problem } from "../../core/problem.ts";
import { isWebAddress, parseHeader, parseVariable, urlOrigin } from "../../core/wire/address.ts";
import { demoNamed } from "../../core/wire/demo.ts";
import { type OnDisk, unquoted } from "../../core/wire/on-disk.ts";
import type { SourceOrigin, SourceRequest } from "../../core/wire/origin.ts";
import { lacksSecrets } from "../../core/wire/origin.ts";

export type LocalKind = "file" | "mcp-stdio" | "mtp";

export const NO_FIELDS = {
  target: "",
  headers: "",
  token: "",
  hosts: "",
  root: "",
  overlays: "",
  roots: "",
  cwd: "",
  variables: "",
  protocol: "",
  clientId: "",
  clientSecret: "",
  scope: "",
};

/** `chosen` overrides the guess at what a target that is no URL means, and `onDisk` informs that guess. */
export type Fields = typeof NO_FIELDS & { chosen?: LocalKind; onDisk?: OnDisk };

const LOCAL_HOST = /^(localhost|\d+(\.\d+){3}|\[::1\]):\d+(\/\S*)?$/;
const OTHER_HOST = /^([a-z\d-]+\.)+[a-z]{2,}(:\d+)?\/\S*$/i;
const PROMPT = /^\$ +/;
const DESCRIBE_FLAG = /\s--mtp-describe$/;
const ONE_FILE = /^(\S+|"[^"]+|'[^']+)\.(jsonl?|ya?ml)["']?$/i;

/** The kind that the text alone settles, whatever is on the disk. */
export function plainKindOf(target: string): "url" | "demo" | undefined {
  const text = unquoted(target);
  return isWebAddress(text) || LOCAL_HOST.test(text) ? "url" : text.startsWith("demo:") ? "demo" : undefined;
}

function guessOf({ target, onDisk }: Fields): "url" | LocalKind {
  const text = target.trim();
  if (onDisk?.kind === "file" || onDisk?.kind === "folder" || /^file:/i.test(unquoted(text))) return "file";
  if (onDisk?.kind !== "program" && OTHER_HOST.test(text)) return "url";
  return ONE_FILE.test(text) ? "file" : DESCRIBE_FLAG.test(text) ? "mtp" : "mcp-stdio";
}

export const kindOf = (fields: Fields): "url" | "demo" | LocalKind =>
  plainKindOf(fields.target) ?? fields.chosen ?? guessOf(fields);

/** A pasted text as one line, if it names a source and is not itself JSON, YAML or a page. */
export function targetIn(pasted: string): string | undefined {
  const line = pasted.trim().replace(/\s*\\\r?\n\s*/g, " ");
  return line.length < 8000 && /^(?![{<`#]|\[(?!::1)|"?[\w$-]+"?:\s).+$/.test(line) ? line : undefined;
}

const linesOf = (text: string) => text.split(/\r?\n/).filter((line) => line.trim());
const given = (text: string) => text.trim() || undefined;

function rootsOf({ roots }: Fields) {
  const lines = linesOf(roots).map((line) => line.trim());
  return lines.length > 0 && { roots: lines };
}

function webOrigin(fields: Fields, allowHosts: string[]): SourceOrigin {
  const target = unquoted(fields.target);
  const scheme = isWebAddress(target) ? "" : LOCAL_HOST.test(target) ? "http://" : "https://";
  const bearer = given(fields.token) ? [`Authorization: Bearer ${fields.token.trim().replace(/^Bearer /i, "")}`] : [];
  const headers = Object.fromEntries([...linesOf(fields.headers), ...bearer].map(parseHeader));
  const origin = { ...urlOrigin(scheme + target, headers), ...rootsOf(fields) };
  const client = {
    clientId: given(fields.clientId),
    clientSecret: given(fields.clientSecret),
    scope: given(fields.scope),
  };
  const oauth = Object.values(client).some(Boolean) ? client : undefined;
  const protocol = given(fields.protocol);
  return protocol ? { ...origin, kind: "mcp-http", protocol, oauth } : { ...origin, allowHosts, oauth };
}

/** As in a shell: only a `~` that starts a word, outside quotes. */
const withHome = (line: string, home?: string): string =>
  line.replace(/'[^']*'|"(?:\\.|[^"\\])*"|\\.|(?<=^|\s)~(?=$|[\s/\\])/g, (piece) =>
    piece === "~" && home ? shellWords([home]) : piece,
  );

function programOrigin(fields: Fields, kind: "mcp-stdio" | "mtp"): SourceOrigin {
  const { onDisk, target } = fields;
  const line = target.trim().replace(PROMPT, "").replace(DESCRIBE_FLAG, "");
  const words =
    onDisk?.kind === "program" && /\s/.test(line) ? [onDisk.path] : splitWords(withHome(line, onDisk?.home));
  // As in a shell, and in most servers' instructions, variables may stand before the command.
  const start = words.findIndex((word) => !/^[A-Za-z_]\w*=/.test(word));
  const [command, ...args] = start < 0 ? [] : words.slice(start);
  if (!command) throw new Problem("Name the program to start.");
  const env = Object.fromEntries([...linesOf(fields.variables), ...words.slice(0, start)].map(parseVariable));
  const program = { command, args, cwd: given(fields.cwd), env };
  return kind === "mtp" ? { kind, program } : { kind, program, protocol: given(fields.protocol), ...rootsOf(fields) };
}

export function originOf(fields: Fields): SourceRequest {
  const overlays = linesOf(fields.overlays).map(unquoted);
  if (overlays.length > 0) return { ...originOf({ ...fields, overlays: "" }), overlays };
  const kind = kindOf(fields);
  const allowHosts = fields.hosts.split(/[\s,]+/).filter(Boolean);
  const target = unquoted(fields.target);
  if (kind === "demo") return demoNamed(target);
  if (kind === "file") return { kind, path: fields.onDisk?.path ?? target, root: given(fields.root), allowHosts };
  const origin = kind === "url" ? webOrigin(fields, allowHosts) : programOrigin(fields, kind);
  if (lacksSecrets(origin)) throw new Problem("Secrets are never stored. Replace each ******** with its value.");
  return origin;
}

const asLines = (pairs: Record<string, string> = {}, sign: string) =>
  Object.entries(pairs)
    .map((pair) => pair.join(sign))
    .join("\n");

/** The URL, the path or the command, as the user would type it. */
export function targetOf(origin: SourceOrigin): string {
  if ("program" in origin) return shellWords([origin.program.command, ...origin.program.args]);
  return "url" in origin ? origin.url : origin.kind === "file" ? origin.path : origin.name;
}

export function fieldsOf(origin: SourceOrigin): Fields {
  const fields: Fields = { ...NO_FIELDS, target: targetOf(origin), overlays: origin.overlays?.join("\n") ?? "" };
  if ("allowHosts" in origin) fields.hosts = origin.allowHosts?.join(", ") ?? "";
  if ("roots" in origin) fields.roots = origin.roots?.join("\n") ?? "";
  if ("protocol" in origin) fields.protocol = origin.protocol ?? "";
  if ("url" in origin) return { ...fields, ...origin.oauth, headers: asLines(origin.headers, ": ") };
  if (origin.kind === "file") return { ...fields, chosen: "file", root: origin.root ?? "" };
  if (!("program" in origin)) return fields;
  const { cwd = "", env } = origin.program;
  return { ...fields, chosen: origin.kind, cwd, variables: asLines(env, "=") };
}
