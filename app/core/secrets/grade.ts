// What a name says of its value. It is read as words, and the last one says what the value is.

/** Where a name stands. A `flag` is on the command line that starts a server. */
export type NamePlace = "field" | "query" | "header" | "cookie" | "variable" | "flag";

/** Which values are secrets. Each grade takes in those below it. */
export const Grade = {
  /** None, even inside a secret: an id, a type or a date only describes it. */
  label: 0,
  none: 1,
  /** Those that look made by a machine. */
  likely: 2,
  /** Free text: no date, address, path or switch. */
  freeText: 3,
  /** Every string. */
  text: 4,
  /** Numbers too. */
  secret: 5,
} as const;
export type Grade = (typeof Grade)[keyof typeof Grade];

export const higher = (a: Grade, b: Grade): Grade => (a > b ? a : b);

const words = (list: string) => new Set(list.split(/\s+/));

/** These say how a value is written, and leave open what it is: `password_hash`, `private_key_pem`. */
const FORMS = words(`value values val str string text b base hex raw plain plaintext pem hash digest encoded encrypted
  confirm confirmation repeat again v data json header list new old`);
const LABELS =
  words(`id ids sid uid uuid name names type kind url uri endpoint host port path file dir arn ref at on date
  time timestamp expiry expires expiration in ttl lifetime count length size limit usage version status state mode
  method scheme provider algorithm alg format pattern description title label labels scope scopes permissions role roles
  policy user username login email owner issuer audience region domain namespace prefix hint required enabled source
  visibility by symbol address sha commit branch bucket model`);
/** With one of these, a name asks or counts: `has_password`, `Access-Control-Allow-Credentials`. */
const QUESTIONS = words(
  "is has no use uses require requires allow enable show hide include with num total max min per",
);

const PASSWORD = /(password|passwd|passphrase|passcode|secret|credential|authorization|mnemonic|seedphrase)$/;
const SHORT_PASSWORD = /^(db|pg|user|admin|root|mysql|redis|smtp|mail|ftp|proxy)?(pass|pwd|pw)$/;
/** Each has an everyday meaning too. */
const MAYBE_SECRET = words("auth pat psk passkey assertion material");
const PASSWORDS = /(password|secret|credential|cred|cookie)s$/;
const SHORT_NAMES = words("pin otp totp cvv cvc jwt bearer cookie");
const CODE =
  /(auth|authorization|access|recovery|backup|device|verification|security|mfa|otp|pin)codes?$|codeverifier$/;
const PLAIN_TOKEN =
  /(page|paging|pagination|continuation|continue|cursor|scroll|resume|progress|idempotency|clientrequest)$/;
const PLAIN_TOKEN_WORDS =
  words(`next prev previous sync delta skip change first last start starting end stop before after from to
  marker offset cancellation concurrency version etag design color eos bos pad unk`);
const COUNTED_TOKENS = /(max|min|total|num|input|output|prompt|completion|reasoning|thinking|cached|remaining|limit)$/;
const SECRET_KEY =
  /(api|access|secret|private|priv|signing|encryption|decryption|crypto|master|licen[cs]e|auth|app|application|subscription|client|consumer|session|admin|service|account|hmac|shared|stream|write|root|unseal|unlock|recovery|functions|webhook|jwt|aes|tls|ssl)$/;
/** Digits are no part of a word, so `s3` is read as `s` and `i18n` as `in`. */
const PLAIN_KEY =
  /(public|pub|publishable|sort|order|idempotency|partition|primary|foreign|unique|composite|cache|surrogate|object|file|project|issue|row|range|hash|group|dedupe?|lookup|search|translation|routing|label|tag|topology|parent|field|meta|next|start|evaluated|hot|short|shortcut|shard|join|natural|business|external|index|map|record|item|entity|resource|event|message|metric|series|config|setting|flag|feature|verification|site|^s|^in)$/;
const MENTION = /^(password|passwd|secret|token|apikey|credentials?|auth)$/;

export const wordsOf = (name: string): string[] =>
  name.match(/[A-Z]+s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g)?.map((word) => word.toLowerCase()) ?? [];

const MOST_REMEMBERED = 10_000;
const LONGEST_NAME = 200;
const remembered = new Map<string, Grade>();

export function gradeOf(name: string, place: NamePlace = "field"): Grade {
  const tail = name.slice(-LONGEST_NAME);
  const key = place === "field" ? tail : `${place}\0${tail}`;
  let grade = remembered.get(key);
  if (grade === undefined) {
    if (remembered.size > MOST_REMEMBERED) remembered.clear();
    grade = readName(wordsOf(tail), place);
    remembered.set(key, grade);
  }
  return grade;
}

function readName(all: string[], place: NamePlace): Grade {
  const parts = all.slice(0, all.findLastIndex((word) => !FORMS.has(word)) + 1);
  const grade = ofPlace(parts, place) ?? ofLastWord(parts, place);
  if (grade !== undefined)
    return grade > Grade.likely && parts.some((word) => QUESTIONS.has(word)) ? Grade.likely : grade;
  if (place === "cookie") return Grade.likely;
  if (LABELS.has(parts.at(-1) ?? "")) return Grade.label;
  // As in `GITHUB_TOKEN_PROD` and `API_KEY_OPENAI`.
  const mentions = (word: string, at: number) =>
    MENTION.test(word) || (word === "key" && SECRET_KEY.test(parts[at - 1] ?? ""));
  return parts.some(mentions) ? Grade.likely : Grade.none;
}

/** Names that are everyday words in a body, and credentials on the way to a server. */
function ofPlace(parts: string[], place: NamePlace): Grade | undefined {
  if (place === "field") return undefined;
  const joined = parts.join("");
  const isSession = /(^s|connects|sess|session)id$|sess(ion)?$/.test(joined);
  const isProof = /^(sig|auth|signature)$/.test(parts.at(-1) ?? "");
  if (place === "variable") return isSession || isProof ? Grade.likely : undefined;
  if (isProof) return place === "flag" ? Grade.freeText : Grade.text;
  if (place === "header" || place === "cookie") return isSession ? Grade.text : undefined;
  if (place === "query" && joined === "key") return Grade.text;
  return (place === "query" && joined === "code") || (place === "flag" && joined === "key") ? Grade.likely : undefined;
}

function ofLastWord(parts: string[], place: NamePlace): Grade | undefined {
  const last = parts.at(-1) ?? "";
  const joined = parts.join("");
  if (PASSWORD.test(joined) || SHORT_NAMES.has(last) || CODE.test(joined)) return Grade.secret;
  if (SHORT_PASSWORD.test(last) || PASSWORDS.test(last) || /(secret|security)answer$/.test(joined))
    return Grade.freeText;
  if (MAYBE_SECRET.has(last)) return Grade.likely;
  // The qualifier may be glued on, as in `SYSTEM_ACCESSTOKEN` and `apikey`.
  const [, before = "", noun, plural] = /^(.*)(token|key)(s?)$/.exec(joined) ?? [];
  if (noun === "token") {
    if (PLAIN_TOKEN.test(before) || PLAIN_TOKEN_WORDS.has(parts.at(-2) ?? before)) return Grade.label;
    if (plural && COUNTED_TOKENS.test(before)) return Grade.label;
    return plural ? (SECRET_KEY.test(before) ? Grade.freeText : Grade.likely) : Grade.secret;
  }
  if (noun !== "key" || before === "") return undefined;
  if (SECRET_KEY.test(before)) return plural ? Grade.freeText : Grade.secret;
  if (PLAIN_KEY.test(before)) return Grade.label;
  if (last !== "key") return undefined;
  return place === "header" || place === "flag" ? Grade.text : Grade.likely;
}
