import { fullFormats } from "ajv-formats/dist/formats.js";
import punycode from "punycode/punycode.js";

export const IPV4 = fullFormats.ipv4 as RegExp;
export const IPV6 = fullFormats.ipv6 as RegExp;

const LABEL = /^[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$/i;

// RFC 5892: the code points that a label may hold, and the company that some of them need.
const EXCEPTIONS = /[\u00b7\u00df\u0375\u03c2\u05f3\u05f4\u06fd\u06fe\u0f0b\u3007\u30fb-]|\u200c|\u200d/gu;
const LETTERS = /^[\p{Ll}\p{Lu}\p{Lo}\p{Lm}\p{Nd}\p{Mn}\p{Mc}]*$/u;
const REFUSED = [
  /^[\p{M}-]|^..--|-$/u,
  /[\u0640\u07fa\u3031-\u3035\u303b]|\u302e|\u302f/,
  /(?<!l)\u00b7|\u00b7(?!l)/,
  /\u0375(?!\p{Script=Greek})/u,
  /(?<!\p{Script=Hebrew})[\u05f3\u05f4]/u,
  /^(?!.*[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}]).*\u30fb/u,
  /^(?=.*[\u0660-\u0669]).*[\u06f0-\u06f9]/,
];

function isEncodedLabel(label: string): boolean {
  const encoded = label.slice(4).toLowerCase();
  try {
    const name = punycode.decode(encoded);
    const plain = name.replace(EXCEPTIONS, "");
    return (
      punycode.encode(name) === encoded &&
      LETTERS.test(plain) &&
      !/\p{Changes_When_NFKC_Casefolded}/u.test(plain) &&
      !REFUSED.some((form) => form.test(name)) &&
      // The URL parser has the tables for joiners and for right-to-left text.
      URL.canParse(`http://${name}.example`)
    );
  } catch {
    return false;
  }
}

/** RFC 1123, with `xn--` labels by RFC 5891. */
export const isHostname = (text: string): boolean =>
  text.length <= 253 &&
  text.split(".").every((label) => LABEL.test(label) && (!/^xn--/i.test(label) || isEncodedLabel(label)));

const ATOM = "[\\w!#$%&'*+/=?^`{|}~-]+";
const DOMAIN_LABEL = String.raw`[a-z\d](?:[a-z\d-]*[a-z\d])?`;
const MAILBOX = new RegExp(
  String.raw`^(?:${ATOM}(?:\.${ATOM})*|"(?:[ !#-[\]-~]|\\[ -~])*")@(?:${DOMAIN_LABEL}(?:\.${DOMAIN_LABEL})*|\[[\w:.]+\])$`,
  "i",
);

/** RFC 5321's Mailbox. */
export function isEmail(text: string): boolean {
  if (!MAILBOX.test(text)) return false;
  if (!text.endsWith("]")) return true;
  const literal = text.slice(text.lastIndexOf("[") + 1, -1);
  return /^IPv6:/i.test(literal) ? IPV6.test(literal.slice(5)) : IPV4.test(literal);
}
