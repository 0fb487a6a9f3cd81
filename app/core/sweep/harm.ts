// What a sweep leaves alone. A method or an annotation is a claim, and a name that speaks against it is believed.
import { isObject, type Json } from "../json/value.ts";
import type { Tool } from "../model.ts";
import type { SchemaObject } from "../schema/model.ts";
import { wordsOf } from "./words.ts";

const setOf = (words: string) => new Set(words.split(/\s+/));

const ACTS = setOf(
  `logout logoff signout signin signup exec execute eval force attach detach portforward proxy tunnel shutdown reboot restart kill
  terminate purge revoke delete remove destroy wipe erase truncate flush reset clear cancel abort create send resend notify unsubscribe
  subscribe trigger invoke rotate regenerate generate renew refresh reload rebuild reindex invalidate evict prune enable disable toggle
  activate deactivate approve reject confirm acknowledge ack consume dequeue enqueue redeem unlock uninstall impersonate authorize
  callback increment decrement submit unfollow unblock dismiss`,
);

/** Nouns as often as verbs, so they count only where a verb would stand. */
const MAY_ACT = setOf(
  `run start stop pause resume set put add update edit write save merge archive restore lock import install upgrade migrate deploy
  publish sync mark claim accept retry pop push pay charge refund transfer move rename close apply verify login register join leave
  upload drop block ban vote like follow buy  checkout drain`,
);

const ENDLESS = setOf("watch stream streaming tail sse websocket ws poll longpoll listen wait");
const CREDENTIALS = setOf(
  "token tokens secret secrets password passwords passwd credential credentials creds apikey apikeys privatekey kubeconfig jwt otp totp env reveal decrypt decrypted unmask unmasked unredacted",
);
const SAFETY_CATCHES = setOf("dryrun dry peek preview simulate readonly safe noop validateonly");
const OPTIONS_THAT_ACT = setOf("commit persist overwrite repair fix cascade touch store record track");
const ASKS = setOf("is has check list search find");

/** Each word, and each two that may be one: `log_out`, `apiKey`. */
const withPairs = (words: string[]) => [...words, ...words.slice(1).map((word, index) => `${words[index]}${word}`)];

function harmIn(words: string[], verbs: string[]): string | undefined {
  const all = withPairs(words);
  const acts = all.find((word) => ACTS.has(word)) ?? verbs.find((word) => MAY_ACT.has(word));
  if (acts) return `Its name says that it acts ("${acts}").`;
  const endless = all.find((word) => ENDLESS.has(word));
  if (endless) return `Its name says that it may never end ("${endless}").`;
  const credential = all.find((word) => CREDENTIALS.has(word));
  return credential && `Its name says that it gives out credentials ("${credential}").`;
}

/** Why a tool is not called unless the user allows it. */
export function harmOfTool(tool: Tool): string | undefined {
  if (tool.kind === "mtp") return "An MTP command does not say whether it changes things.";
  if (tool.kind === "mcp") {
    if (tool.changesThings !== false) return "It is not marked read-only (readOnlyHint).";
    const words = wordsOf(tool.name);
    return harmIn(words, words.slice(0, 1));
  }
  if (tool.method !== "GET" && tool.method !== "HEAD") return `${tool.method} may change things.`;
  const segments = tool.path.split("/").filter(Boolean);
  const inRoute = wordsOf(tool.path.replace(/\{[^}]*\}/g, "/"));
  // An id may repeat the parameters, and may start with its subject, as notifyGetList does for /notifications.
  const ofParameters = new Set(tool.parameters.flatMap((each) => (each.in === "path" ? wordsOf(each.name) : [])));
  const named = wordsOf(tool.id).filter((word) => !ofParameters.has(word));
  const [lead = ""] = named;
  const inId = inRoute.some((word) => word.length > lead.length + 2 && word.startsWith(lead.slice(0, -1)))
    ? named.slice(1)
    : named;
  const last = wordsOf(
    (segments.at(-1) ?? "")
      .replace(/\{[^}]*\}/g, "")
      .split(":")
      .at(-1) ?? "",
  );
  const verbs = [...inId.slice(0, 1), ...(inId.some((word) => ASKS.has(word)) ? [] : last.slice(0, 1))];
  return harmIn(inRoute, verbs) ?? harmIn(inId, []);
}

/** An option that, switched off, makes a call real. */
export const isSafetyCatch = (name: string): boolean =>
  withPairs(wordsOf(name)).some((word) => SAFETY_CATCHES.has(word));

/** Whether an option's name, or a listed value, says that it does more than choose what is shown. */
export function soundsHarmful(name: string): boolean {
  const words = wordsOf(name);
  return harmIn(words, words) !== undefined || OPTIONS_THAT_ACT.has(words[0] ?? "");
}

const ADDRESS_FORMATS = /^(ur[il]|iri|(idn-)?hostname|ipv[46]|ip)(-|$)/;
const ADDRESS_WORDS = setOf(
  "url urls uri uris href link links host hosts hostname domain domains fqdn endpoint ip ips website dsn callback webhook redirect proxy",
);

/** Whether an argument is a place that the server might connect to. */
export function asksForAddress(name: string, { format = "", description = "" }: SchemaObject): boolean {
  const words = wordsOf(name).filter((word) => word !== "address" && word !== "name");
  const isDescribedSo =
    /^(\S+ ){0,3}(url|uri|hostname|ip address)s?\b/i.test(description) &&
    !/\b(id|name|slug|encoded)\b/i.test(description);
  return ADDRESS_FORMATS.test(format) || ADDRESS_WORDS.has(words.at(-1) ?? "") || isDescribedSo;
}

/** Whether a value is a host's name under a name that may or may not ask for one, such as `server`. */
export const mayBeHost = (name: string, value: string): boolean =>
  /^[\w-]+(\.[\w-]+)*\.[a-z]{2,}(\/|$)/i.test(value) &&
  /server|remote|target|addr|peer|origin|upstream|site|dest/i.test(name);

const ADDRESS =
  /:\/\/|^\s*(\/\/|\\\\|www\.|localhost\b|\[?[\da-f]*::|(\d{1,3}\.){3}\d{1,3}\b|[\w-]+(\.[\w-]+)+:\d+|git@)/i;

/** Whether a value holds a URL or a host, under any name. */
export function holdsAddress(value: Json): boolean {
  if (typeof value === "string") return ADDRESS.test(value) || /^host\d\.example\.com$/.test(value);
  return Array.isArray(value) ? value.some(holdsAddress) : isObject(value) && Object.values(value).some(holdsAddress);
}
