// Secrets in free text, such as a URL, a log or a file's content, known by their shape or by the name before them.
import { gradeOfField, isSecretAt, type Marks } from "./classify.ts";
import { Grade } from "./grade.ts";
import { looksGenerated } from "./looks.ts";
import { findShapes } from "./shapes.ts";
import type { Span } from "./spans.ts";

/** A port with a query after it is no password, though an address in that query has an `@`. */
const LOGIN = /:\/\/([^\s/:@"'?#]{0,256})(?::(?!\d{1,5}[?#])([^\s/"]{1,1024}))?@/g;
/** The password of curl's `-u me:password`, and of Go's `me:password@tcp(host)`. */
const BARE_LOGIN = /(?<=(?:^|\s)(?:-u|--user)[ =]["']?[^\s:"']{1,64}:)[^\s"']+|(?<=^\w{1,64}:)\S{1,256}(?=@tcp\()/g;
/** The values of a Kubernetes Secret, as `kubectl` prints it. */
const YAML_DATA = /^( {0,16})(?:data|stringData):\r?\n(?:\1 .*(?:\r?\n|$))+/gm;
const YAML_VALUE = /^ +([\w.-]+): (\S.*)/gm;
const SCHEME = /\b(?:Bearer|Basic) +([\w.~+/-]{8,}=*)/g;
/** `name=`, `"name": `, `<name>` or `--name `. */
const NAME = /(?<![\w.-])((?:API )?[\w.-]{1,64})(?:["']?[ \t]?(?:=>|=|:|>)[ \t]?|(?<=--[\w-]+) )/g;
const MENTION = /pass|pw|secret|token|key|auth|cred|cookie|sig|sess|code|jwt/i;
const IN_QUERY = /[^\s&#"<>]{1,8000}/y;
const IN_PROSE =
  /(["']?)(?:(?:Bearer|Basic|Token) +)?((?<=")[^"\n]{1,8000}|(?<=')[^'\n]{1,8000}|[^\s"'`,;&<>(){}[\]\\]{1,8000})/y;
const PLACEHOLDER = /^(?:\$\{|\$[A-Z_]+$|\{|<|%\w+%$)/;

export function findInProse(text: string, marks?: Marks): Span[] {
  const spans = findShapes(text);
  const add = (end: number, value: string, name: string) => spans.push({ start: end - value.length, end, value, name });
  if (text.includes("@")) {
    for (const { 0: whole, 1: user = "", 2: password, index } of text.matchAll(LOGIN)) {
      const end = index + whole.length - 1;
      if (password) add(end, password, "password");
      else if (looksGenerated(user)) add(end, user, "user");
    }
  }
  if (/-u |--user|@tcp\(/.test(text)) {
    for (const { 0: password, index } of text.matchAll(BARE_LOGIN)) {
      if (looksGenerated(password)) add(index + password.length, password, "password");
    }
  }
  for (const { 0: block, index: start } of /kind: Secret\b/.test(text) ? text.matchAll(YAML_DATA) : []) {
    for (const { 0: line, 1: name = "", 2: value = "", index } of block.matchAll(YAML_VALUE)) {
      if (!/^[|>]/.test(value)) add(start + index + line.length, value, name);
    }
  }
  if (text.includes("Bearer ") || text.includes("Basic ")) {
    for (const { 0: whole, 1: token = "", index } of text.matchAll(SCHEME)) {
      if (looksGenerated(token)) add(index + whole.length, token, "token");
    }
  }
  if (!/[=:>]|--/.test(text) || !(marks || MENTION.test(text))) return spans;
  NAME.lastIndex = 0;
  for (let match = NAME.exec(text); match; match = NAME.exec(text)) {
    const found = valueAfter(text, match, marks);
    if (!found) continue;
    add(found.end, found.value, match[1] ?? "");
    NAME.lastIndex = found.end;
  }
  return spans;
}

function valueAfter(text: string, { 0: whole, 1: name = "", index }: RegExpExecArray, marks?: Marks) {
  const before = text.charAt(index - 1);
  const isAssigned = whole === `${name}=`;
  // The first field of a form has nothing before it.
  const isQuery = isAssigned && (/[?&#]/.test(before) || (index === 0 && /^[^\s&]{1,8000}&\w/.test(text)));
  const grade = gradeOfField({ name, place: isQuery ? "query" : "field", marks });
  if (grade < Grade.likely) return undefined;
  const pattern = isQuery ? IN_QUERY : IN_PROSE;
  pattern.lastIndex = index + whole.length;
  const value = pattern.exec(text)?.at(-1);
  const end = pattern.lastIndex;
  if (value === undefined || PLACEHOLDER.test(value) || /[([{]/.test(text.charAt(end))) return undefined;
  // Elsewhere it may be a sentence or a program, as in `password: required` and `login(token=token)`.
  const isSetting = isQuery || (isAssigned && (before === ";" || name === name.toUpperCase()));
  return isSecretAt(isSetting ? grade : Grade.likely, value) ? { value, end } : undefined;
}
