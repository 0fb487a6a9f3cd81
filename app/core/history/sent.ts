// All of a run's request besides its arguments, as the history stores it: with a mask for each secret.
import { usedCredentials } from "../call/credentials.ts";
import type { Bound, CallSettings, Credential, Pair, Request } from "../call/model.ts";
import { destinationOf } from "../call/settings.ts";
import { type Json, mapValues, own } from "../json/value.ts";
import type { Tool } from "../model.ts";
import { bindingOf } from "../secrets/bound.ts";
import { isMasked, MASK } from "../secrets/mask.ts";

export type Choices = Pick<CallSettings, "server" | "variables" | "program" | "mediaType" | "accept" | "argv">;

/** What the user chose and entered for one call. */
export type Entered = { choices: Choices; bound: Bound };

/** Tells a file from another of the same name. `as` is what the arguments call it. */
export type FileMark = { as: string; name: string; size: number; lastModified: number };

/** `request` has no body, which follows from the arguments. */
export type Sent = Entered & { request?: Request; files: FileMark[] };

/** Of all settings, those that a call of this tool uses. A program's own variables count as entered. */
export function enteredFor(tool: Tool, settings: CallSettings): Entered {
  const destination = destinationOf(tool, settings);
  const { server, variables, program, mediaType, accept, argv } = settings;
  const { credentials, headers, env = [], token } = (destination && own(settings.bound, bindingOf(destination))) || {};
  if (tool.kind === "http") {
    const bound = { credentials: usedCredentials(tool, credentials), headers };
    return { choices: { server, variables, mediaType, accept }, bound };
  }
  if (tool.kind === "mcp" || !program) return { choices: {}, bound: {} };
  const all = [...new Map([...Object.entries(program.env ?? {}), ...env])];
  return { choices: { program: { ...program, env: undefined }, argv }, bound: { env: all, token } };
}

/** `now` gives what is no part of a request, such as where the description came from. */
export function settingsOfEntered(tool: Tool, { choices, bound }: Entered, now: CallSettings): CallSettings {
  const { address, marks, plainVariables } = now;
  const settings = { ...choices, address, marks, plainVariables };
  const destination = destinationOf(tool, settings);
  return { ...settings, bound: destination && { [bindingOf(destination)]: bound } };
}

export function withoutBody(request: Request): Request | undefined {
  if (request.kind === "mcp") return undefined;
  if (request.kind === "mtp") return { kind: "mtp", program: request.program };
  const { kind, method, url, headers, basic, grant } = request;
  return { kind, method, url, headers, basic, grant };
}

/** Whether `real` is what `masked` was made from, as far as can be told. */
export function fits(masked: unknown, real: unknown): boolean {
  if (typeof masked === "string" && typeof real === "string") return masked === real || fitsText(masked, real);
  if (typeof masked !== "object" || typeof real !== "object" || !masked || !real) return masked === real;
  const [a, b] = [masked, real] as Record<string, Json>[];
  return Object.keys({ ...a, ...b }).every((key) => fits(own(a, key), own(b, key)));
}

function fitsText(masked: string, real: string): boolean {
  const [first = "", ...rest] = masked.split(MASK);
  const last = rest.pop();
  if (last === undefined || !real.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    at = real.indexOf(part, at + 1);
    if (at < 0) return false;
    at += part.length;
  }
  return real.endsWith(last) && real.length - last.length > at;
}

const refillText = (kept: string, now: string | undefined) => (isMasked(kept) && now && fits(kept, now) ? now : kept);

/** Each masked choice becomes the one of today, if that fits it. */
export const refillChoices = (kept: Choices, now: Choices): Choices =>
  mapValues(kept as Record<string, Json>, (value, key) => {
    const today = own(now as Record<string, Json>, key);
    return today !== undefined && fits(value, today) ? today : value;
  });

/** A secret is kept by reference: it is whatever is entered today in the same field, for the same destination. */
export function refillBound(kept: Bound, now: Bound): Bound {
  const rows = (key: "headers" | "env") => {
    const unused = [...(now[key] ?? [])];
    const sameName = (a: string, b: string) => (key === "env" ? a === b : a.toLowerCase() === b.toLowerCase());
    return kept[key]?.map(([name, value]): Pair => {
      const at = unused.findIndex(([other]) => sameName(name, other));
      return [name, refillText(value, at < 0 ? undefined : unused.splice(at, 1)[0]?.[1])];
    });
  };
  // Another user's password is not this one's.
  const refillCredential = (credential: Credential, scheme: string) => {
    const fields = Object.entries(credential).filter(([, value]) => value);
    const today: Record<string, string> = own(now.credentials, scheme) ?? {};
    const isSameUser = fields.every(([name, value]) => isMasked(value) || value === own(today, name));
    return isSameUser
      ? mapValues(credential as Record<string, string>, (value, name) => refillText(value, own(today, name)))
      : credential;
  };
  return {
    credentials: kept.credentials && mapValues(kept.credentials, refillCredential),
    headers: rows("headers"),
    env: rows("env"),
    token: kept.token && refillText(kept.token, now.token),
  };
}

/** What is still masked, in the user's words. */
export function missingFrom({ choices, bound }: Entered): string[] {
  const { credentials = {}, headers = [], env = [], token } = bound;
  const named = (what: string, pairs: [string, unknown][]) =>
    pairs.filter(([, value]) => [value].flat().some(isMasked)).map(([name]) => `${what} ${name}`);
  return [
    ...named("the", [
      ["server's address", [choices.server, ...Object.values(choices.variables ?? {})]],
      ["program's command", choices.program?.args],
      ["token", token],
    ]),
    ...named("the credentials for", Object.entries(mapValues(credentials, (each) => Object.values(each)))),
    ...named("the header", headers),
    ...named("the variable", env),
  ];
}
