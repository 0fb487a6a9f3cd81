// What a value looks like, for where its name does not decide.

/** A word, words in camel case, a number, or something short such as `v2` and `utf8`. */
const ORDINARY_RUN =
  /^(?:(?:[A-Z]?[a-z]{1,15}|[A-Z]{1,15})(?:[A-Z][a-z]{2,15}|Id|By|Of|To)*(?:[A-Z]{2,4})?|\d{1,10}|\w{1,5})$/;
const DATE = /^\d{4}-\d\d-\d\d(?:[T ][\d:.]+(?:Z|[+-][\d:]+)?)?$/;
const PATH = /^(?:~|\.{1,2}|[A-Za-z]:)?[/\\]+\.?([^/\\]*)/;
const LONGEST_RUN = 64;

export const isDate = (value: string): boolean => DATE.test(value);
export const isUrl = (value: string): boolean => /^[a-z][a-z\d+.-]{0,30}:\/\/\S*$/i.test(value);
export const isWord = (value: string): boolean => /^[A-Za-z][a-z]{0,14}$/.test(value);
export const isSwitch = (value: string): boolean =>
  /^(?:true|false|on|off|yes|no|none|null|all|enabled|disabled|required|optional|not_set|read|write|include|omit|basic|bearer|oauth2?)$/i.test(
    value,
  );
export const withoutScheme = (value: string): string =>
  value.trim().replace(/^(?:Bearer|Basic|Token|Bot|ApiKey) +/i, "");

const isWords = (value: string) =>
  !/[!#$^*]/.test(value) &&
  (value.match(/[A-Za-z\d]+/g) ?? []).every((run) => run.length <= LONGEST_RUN && ORDINARY_RUN.test(run));

/** Base64 may start with a slash too, but hardly with a word. */
export function isPath(value: string): boolean {
  const first = PATH.exec(value)?.[1];
  if (first === undefined || value.endsWith("=")) return false;
  return /^[A-Za-z\d+/]{32,}$/.test(value) ? /^[A-Z]?[a-z]{2,15}$/.test(first) : isWords(first);
}

/** Whether it could be a key or a password, and is no word, sentence, path, address or date. */
export function looksGenerated(given: string): boolean {
  const value = withoutScheme(given);
  if (value.length < 8 || /\s/.test(value)) return false;
  return !(isWords(value) || isDate(value) || isPath(value) || isUrl(value));
}

/** Letters of both cases and digits, at random. A UUID, a hash, a field's name and an id such as `cus_N4ff` are not. */
export const looksRandom = (value: string): boolean =>
  [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(value)) &&
  !/^[a-z]{2,12}_[A-Za-z\d]+$/.test(value) &&
  (value.length >= 24 || !/[a-z]{4}/.test(value));
