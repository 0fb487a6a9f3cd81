const POSIX_CLASSES = new Map([
  ["alpha", "a-zA-Z"],
  ["digit", "0-9"],
  ["alnum", "a-zA-Z0-9"],
  ["lower", "a-z"],
  ["upper", "A-Z"],
  ["xdigit", "0-9a-fA-F"],
  ["space", "\\s"],
  ["blank", " \\t"],
  ["word", "\\w"],
  ["ascii", "\\x00-\\x7f"],
  ["print", " -~"],
  ["graph", "!-~"],
  ["punct", "!-/:-@\\[-`{-~"],
]);

const ANCHORS = new Map([
  ["\\A", "^"],
  ["\\z", "$"],
  ["\\Z", "$"],
]);

const ESCAPE = String.raw`\\[pPu]\{[^}]*\}|\\u[\da-fA-F]{4}|\\x[\da-fA-F]{2}|\\k<\w+>|\\.`;
const TOKEN = new RegExp(String.raw`${ESCAPE}|\[\^?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\(\?P?<\w+>|\{\d+,?\d*\}|.`, "gsu");
const CLASS_TOKEN = new RegExp(String.raw`${ESCAPE}|\[:\w+:\]|.`, "gsu");

function compiles(pattern: string): boolean {
  try {
    new RegExp(pattern, "u");
    return true;
  } catch {
    return false;
  }
}

/**
 * The pattern in a spelling that compiles under the `u` flag, or `undefined` if it has none. It reads needless
 * escapes and the common forms of Python, Go and Java, which authors copy from their own code.
 */
export function portablePattern(pattern: string): string | undefined {
  if (compiles(pattern)) return pattern;
  const caseless = /^\^?\(\?i\)/.test(pattern);
  const respelled = (caseless ? pattern.replace("(?i)", "") : pattern).replace(TOKEN, (token) => {
    if (token.startsWith("[") && token.length > 1) return respellClass(token, caseless);
    if (token.startsWith("(?P<")) return token.replace("P", "");
    if (/^[{}\]]$/.test(token)) return `\\${token}`;
    if (caseless && /^[a-z]$/i.test(token)) return `[${token}${otherCase(token)}]`;
    const members = classMembers(token);
    return members ? `[${members}]` : (ANCHORS.get(token) ?? withoutNeedlessEscape(token));
  });
  return compiles(respelled) ? respelled : undefined;
}

const otherCase = (letter: string) => (letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase());

const withoutNeedlessEscape = (token: string) =>
  /^\\[^a-zA-Z\d^$\\.*+?()[\]{}|/]$/u.test(token) ? token.slice(1) : token;

/** The members of `[:alpha:]` or Java's `\p{Alpha}`. */
const classMembers = (token: string) =>
  POSIX_CLASSES.get(/^(?:\[:|\\p\{)(\w+)(?::\]|\})$/.exec(token)?.[1]?.toLowerCase() ?? "");

function respellClass(text: string, caseless: boolean): string {
  const opening = text.startsWith("[^") ? "[^" : "[";
  const tokens = text.slice(opening.length, -1).match(CLASS_TOKEN) ?? [];
  const isSet = (token = "") => /^(\\[dDsSwWpP]|\[:)/.test(token);
  const members = tokens
    .map((token, index) => {
      const isRange = index > 0 && index < tokens.length - 1 && !isSet(tokens[index - 1]) && !isSet(tokens[index + 1]);
      if (token === "\\-" || (token === "-" && !isRange)) return "\\-";
      return classMembers(token) ?? withoutNeedlessEscape(token);
    })
    .join("");
  const letters = caseless ? (members.replace(new RegExp(ESCAPE, "gsu"), " ").match(/[a-z](-[a-z])?/gi) ?? []) : [];
  return `${opening}${members}${letters.join("").replace(/[a-z]/gi, otherCase)}]`;
}
