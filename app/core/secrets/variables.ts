// A program's variables are never stored. This says which of their values are looked for in other text too.
import { findDecoded } from "./escapes.ts";
import { rootField } from "./fields.ts";
import { Grade, gradeOf } from "./grade.ts";
import { findSecrets } from "./json.ts";
import { isPath, isUrl, isWord, looksGenerated } from "./looks.ts";
import { findInProse } from "./prose.ts";

/** What describes the machine or the session, and may look generated all the same. */
const OF_THE_MACHINE =
  /^(_|(OLD)?PWD|USER(NAME|DOMAIN)?|LOGNAME|(COLOR)?TERM(_.*)?|L(S_COLORS|ANG|C_.*)|(HOST|COMPUTER)NAME|npm_(package|lifecycle)_.*|PROCESSOR_.*|XDG_.*)$/i;
/** As in a webhook's address. */
const LONG_SEGMENT = /(?<=\/)[\w-]{20,}(?=$|[/?#])/g;

export function variableSecrets(name: string, value: string): string[] {
  if (value === "" || isPath(value)) return [];
  const prose = (text: string) => findDecoded(text, findInProse);
  const parts = findSecrets(value, rootField(), { prose }).map((span) => span.value);
  const grade = gradeOf(name, "variable");
  if (grade >= Grade.freeText) return [value, ...parts];
  if (isUrl(value)) return [...parts, ...(value.match(LONG_SEGMENT) ?? []).filter(looksGenerated)];
  if (grade === Grade.label || OF_THE_MACHINE.test(name)) return parts;
  return (grade === Grade.likely && !isWord(value)) || looksGenerated(value) ? [value, ...parts] : parts;
}
