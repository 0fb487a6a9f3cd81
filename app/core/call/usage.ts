// Usage errors that come from what an MTP description cannot say, and not from the user's values.
import type { Finding } from "../model.ts";

type Cause = { sign: RegExp; fits(flag: string, argv: string[]): boolean; message: string; hint(flag: string): string };

const hasValue = (flag: string, argv: string[]) => argv.some((word) => word.startsWith(`${flag}=`));

const CAUSES: Cause[] = [
  {
    sign: /Option '(-[\w-]+)' does not take a value|unexpected value '.*' for '(-[\w-]+)'/,
    fits: hasValue,
    message: "takes no value, which its description cannot say.",
    hint: (flag) =>
      `If ${flag} is half of a pair, edit the argv and give the other half, which --help names. For a counter, give true.`,
  },
  {
    sign: /Invalid value for .*'(-[\w-]+)': .* is not a valid boolean|Option '(-[\w-]+)' requires an argument/,
    fits: (flag, argv) => argv.includes(flag),
    message: "takes a value, though its description is that of a switch.",
    hint: (flag) => `Edit the argv, as in ${flag}=true.`,
  },
  {
    sign: /Option '(-[\w-]+)' requires \d+ arguments/,
    fits: hasValue,
    message: "takes several values, which its description cannot say.",
    hint: (flag) => `Edit the argv, and give them as separate words after ${flag}.`,
  },
];

export function usageCause(argv: string[], stderr: string): Finding | undefined {
  const lastLines = stderr.slice(-1000);
  for (const { sign, fits, message, hint } of CAUSES) {
    const flag = sign.exec(lastLines)?.slice(1).find(Boolean);
    if (flag && fits(flag, argv))
      return { rule: "usage", severity: "info", message: `${flag} ${message}`, hint: hint(flag) };
  }
  return undefined;
}
