import { base64Of, percentEncode } from "../call/encode.ts";

const jsonEscaped = (text: string) => JSON.stringify(text).slice(1, -1);
const unicodeEscape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
const lowerCaseHex = (text: string) => text.replace(/%[0-9A-F]{2}/g, (pair) => pair.toLowerCase());

/** The ways in which a request or an echoing reply may spell a secret. */
export function writtenForms(secret: string): string[] {
  const json = jsonForms(secret);
  const url = [secret, jsonEscaped(secret)].flatMap(urlForms);
  // MCP repeats its JSON inside a JSON string, which escapes everything a second time.
  const nested = json.map(jsonEscaped);
  return [secret, ...json, ...nested, ...url, ...shellForms(secret), ...base64Forms(secret)];
}

/** As JavaScript, PHP, Python and Go write a string. */
function jsonForms(secret: string): string[] {
  const plain = jsonEscaped(secret);
  const ascii = plain.replace(/[\u0080-\uffff]/g, unicodeEscape);
  return [plain, ascii, ascii.replaceAll("/", "\\/"), plain.replace(/[<>&]/g, unicodeEscape)];
}

function urlForms(secret: string): string[] {
  const whole = new TextDecoder().decode(new TextEncoder().encode(secret));
  const strict = percentEncode(whole);
  const forms = [
    strict,
    strict.replaceAll("*", "%2A"),
    strict.replaceAll("%20", "+"),
    strict.replaceAll("%2F", "/"),
    percentEncode(whole, true),
    encodeURIComponent(whole),
    new URLSearchParams({ "": whole }).toString().slice(1),
  ];
  return [...forms, ...forms.map(lowerCaseHex)];
}

const shellForms = (secret: string) => [`'\\''`, `'"'"'`, "''"].map((quote) => secret.replaceAll("'", quote));

/**
 * Basic authentication encodes `user:password`, so the secret may start at any of the three places in a base64
 * group. For each, this takes the characters that depend on the secret alone.
 */
function base64Forms(secret: string): string[] {
  const bytes = new TextEncoder().encode(secret).length;
  const inner = [0, 1, 2].map((lead) =>
    base64Of(" ".repeat(lead) + secret).slice(Math.ceil((lead * 4) / 3), Math.floor(((lead + bytes) * 4) / 3)),
  );
  return [base64Of(secret), ...inner, ...inner.map((form) => form.replaceAll("+", "-").replaceAll("/", "_"))];
}
