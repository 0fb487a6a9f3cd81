// RFC 3986 and RFC 6570. Each part is searched for what it may not hold, since a data: URI can be megabytes long.
import { quote } from "../../text/phrases.ts";
import { IPV6 } from "./hosts.ts";

/** Most addresses, in one pass. */
const PLAIN = /^https?:\/\/[\w.-]+(?::\d+)?(?:[/?][\w.~:/?@!$&'()*+,;=-]*)?$/;
const STRAY = /[^\w.~:/?#[\]@!$&'()*+,;=%-]|%(?![\da-fA-F]{2})/;
const START = /^(?:([^:/?#]*):)?(?:\/\/([^/?#]*))?/;
const SCHEME = /^[a-z][a-z\d+.-]*$/i;
const AUTHORITY = /^(?:[^@[\]]*@)?(?:\[([^\]]*)\]|[^@:[\]]*)(?::\d*)?$/;
const FUTURE_ADDRESS = /^v[\da-f]+\.[^%@[\]]+$/i;

function mustEncode(text: string, at: number): string {
  const [character = ""] = text.slice(at, at + 2);
  const around = `${at > 15 ? "…" : ""}${text.slice(Math.max(at - 15, 0), at + 16)}${at + 16 < text.length ? "…" : ""}`;
  return `${character === " " ? "The space" : quote(character)} at character ${at + 1}, in ${quote(around)}, must be percent-encoded.`;
}

/** What keeps a text from being a URI, or with `isReference` a relative one, as a sentence. */
export function uriFault(text: string, isReference = false): string | undefined {
  if (PLAIN.test(text)) return undefined;
  const [start = "", scheme, authority] = START.exec(text) ?? [];
  if (scheme === undefined && !isReference)
    return 'A uri needs a scheme. For a relative address, declare "uri-reference".';
  const stray = text.search(STRAY);
  if (stray >= 0) return mustEncode(text, stray);
  if (scheme !== undefined && !SCHEME.test(scheme)) return `${quote(scheme)}, before the first colon, is not a scheme.`;
  if (authority !== undefined) {
    const [whole, literal] = AUTHORITY.exec(authority) ?? [];
    if (whole === undefined || (literal !== undefined && !IPV6.test(literal) && !FUTURE_ADDRESS.test(literal)))
      return `${quote(authority)} is not a host, or a host and a port.`;
  }
  const fragment = text.indexOf("#");
  const strays = [
    text.indexOf("[", start.length),
    text.indexOf("]", start.length),
    fragment < 0 ? -1 : text.indexOf("#", fragment + 1),
  ];
  const at = strays.find((index) => index >= 0);
  return at === undefined ? undefined : mustEncode(text, at);
}

const NAME_CHARACTER = String.raw`(?:\w|%[\da-fA-F]{2})`;
const VARIABLE = String.raw`${NAME_CHARACTER}(?:\.?${NAME_CHARACTER})*(?::[1-9]\d{0,3}|\*)?`;
const EXPRESSION = new RegExp(String.raw`\{[+#./;?&=,!@|]?${VARIABLE}(?:,${VARIABLE})*\}`, "g");
const STRAY_LITERAL = /[\p{Cc} "<>\\^`{|}]|%(?![\da-fA-F]{2})/u;

export const isUriTemplate = (text: string): boolean => !STRAY_LITERAL.test(text.replace(EXPRESSION, "/"));
