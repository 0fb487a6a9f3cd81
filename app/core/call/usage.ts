// Usage errors that come from what an MTP description cannot say, and not from the user's values.
import type { Finding } from "../model.ts";

/** As Click and Clap word them. */
const TAKES_NONE = /Option '(?<flag>-[\w-]+)' does not take a value|unexpected value '.*' for '(?<clap>-[\w-]+)'/;
const LACKS_VALUES = /Option '(?<flag>-[\w-]+)' requires (an argument|\d+ arguments)/;
const BAD_VALUE = /Invalid value for .*'(?<flag>-[\w-]+)': '(?<word>.*)' is not/;

const usage = (message: string, hint: string): Finding => ({ rule: "usage", severity: "info", message, hint });

export function usageCause(argv: string[], stderr: string): Finding | undefined {
  const lastLines = stderr.slice(-1000);
  const refused = TAKES_NONE.exec(lastLines);
  const {
    clap,
    flag = clap,
    word,
  } = (refused ?? LACKS_VALUES.exec(lastLines) ?? BAD_VALUE.exec(lastLines))?.groups ?? {};
  const at = argv.findIndex((each) => each === flag || each.startsWith(`${flag}=`));
  // A bad value is the description's doing only if it is the next word, which was meant for something else.
  if (!flag || at < 0 || (word !== undefined && (argv[at + 1] !== word || flag.length === 2))) return undefined;
  if (refused) {
    const hint = `If ${flag} is half of a pair, edit the argv and give the other half, which --help names. For a counter, give true.`;
    return usage(`${flag} takes no value, which its description cannot say.`, hint);
  }
  if (argv[at] === flag && !/\d+ arguments/.test(lastLines))
    return usage(`${flag} takes a value, though it was given as a switch.`, `Edit the argv, as in ${flag}=true.`);
  const hint = `Edit the argv, and give them as separate words after ${flag}.`;
  return usage(`${flag} takes several values, which its description cannot say.`, hint);
}
