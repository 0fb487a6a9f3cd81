// What a save changes in the project file, for the user to see first.
import { diffLines } from "diff";
import { stringifyJson } from "../json/text.ts";
import { own } from "../json/value.ts";
import { maskProject } from "./clear-secrets.ts";
import type { Project } from "./model.ts";
import { wholeCall } from "./settings.ts";
import { openingPart } from "./sources.ts";
import { variablesIn } from "./variables.ts";

export type Line = { text: string; change?: "added" | "removed" };

/** `variables` are all that the call needs. `more` counts the lines that are left out. */
export type Preview = { lines: Line[]; more: number; variables: string[] };

const MOST_LINES = 400;
const LONGEST_LINE = 300;

export function previewOf(before: Project, after: Project, name: string): Preview {
  const call = after.calls.find((each) => each.name === name);
  const key = call?.source ?? "";
  const textOf = ({ sources, calls, ...rest }: Project) => {
    const source = own(sources, key);
    const part = {
      ...rest,
      sources: source ? { [key]: source } : {},
      calls: calls.filter((each) => each.name === name),
    };
    const shown = maskProject(part);
    const entries = [
      source && `${stringifyJson(key)}: ${stringifyJson(own(shown.sources, key), 2)}`,
      ...shown.calls.map((each) => stringifyJson(each, 2)),
    ];
    return entries.map((entry) => (entry ? `${entry}\n` : "")).join("");
  };
  const [old, fresh] = [textOf(before), textOf(after)];
  const parts = diffLines(old, fresh, { maxEditLength: 1000 }) ?? [{ value: fresh, added: true, removed: false }];
  const lines = parts.flatMap(({ value, added, removed }) =>
    value
      .replace(/\n$/, "")
      .split("\n")
      .map(
        (text): Line => ({
          text: text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text,
          change: added ? "added" : removed ? "removed" : undefined,
        }),
      ),
  );
  const source = own(after.sources, key) ?? {};
  const variables = variablesIn([openingPart(source), call && wholeCall(call, source)]);
  return { lines: lines.slice(0, MOST_LINES), more: Math.max(0, lines.length - MOST_LINES), variables };
}
