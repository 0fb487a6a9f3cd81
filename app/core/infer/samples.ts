import { parseJson, tryParseJson } from "../json/text.ts";
import type { Json } from "../json/value.ts";
import { Problem } from "../problem.ts";
import type { ReplyHead } from "../verdict/model.ts";
import { valuesOfReply } from "../verdict/read.ts";

/** One JSON value, or one on each line. Throws a `Problem` that names the first error. */
export function valuesIn(text: string): Json[] {
  const whole = tryParseJson(text);
  if (whole !== undefined) return [whole];
  const lines = text.split("\n");
  if (tryParseJson(lines.find((line) => line.trim() !== "") ?? "") === undefined) return [parseJson(text)];
  return lines.flatMap((line, index) => {
    const value = line.trim() === "" ? undefined : tryParseJson(line);
    if (value === undefined && line.trim() !== "") throw new Problem(`Line ${index + 1} is not JSON.`);
    return value === undefined ? [] : [value];
  });
}

/** The samples in one run's reply. A failure has none, since an output schema does not describe it. */
export function samplesOfReply(head: ReplyHead, text: string): Json[] {
  const status = head.kind === "http" || head.kind === "pasted" ? String(head.status ?? 200) : "200";
  if (head.kind === "failed" || /^[^2d]/.test(status) || (head.kind === "mtp" && head.exitCode !== 0)) return [];
  return valuesOfReply(head, text);
}
