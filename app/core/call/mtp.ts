import { stringifyJson } from "../json/text.ts";
import { type Json, type JsonObject, own } from "../json/value.ts";
import type { MtpArgument, MtpTool } from "../model.ts";
import { Problem } from "../problem.ts";
import { isJsonLines, isJsonType } from "../text/media-type.ts";
import { quote } from "../text/phrases.ts";
import type { Payload } from "./model.ts";
import { fileOf, itemsOf, jsonLines, textOf } from "./values.ts";

const isFlag = ({ name }: MtpArgument) => name.startsWith("-");

const CLICK_BOOLEAN = /^(1|0|t|f|y|n|true|false|yes|no|on|off)$/i;
/** Click describes a pair of switches by its longer name, with the default of the other. */
const NEGATIVE_NAME = /^--(no|without)-/;

/** What follows the program, in a form that Cobra, Click and Clap all read. Defaults are hints, and never sent. */
export function buildArgv(tool: MtpTool, args: JsonObject): string[] {
  const flags = tool.args.filter(isFlag).flatMap((flag) => flagWords(flag, own(args, flag.name) ?? null));
  const positionals = positionalWords(tool, args);
  // An option that takes true or false is described just like a switch, and would swallow such a positional unnoticed.
  const maySwallow = tool.args.some(({ name }) => name === flags.at(-1)) && CLICK_BOOLEAN.test(positionals[0] ?? "");
  const endOfFlags = maySwallow || positionals.some((word) => word.startsWith("-")) ? ["--"] : [];
  return [...tool.words, ...flags, ...endOfFlags, ...positionals];
}

function flagWords(flag: MtpArgument, value: Json): string[] {
  const { name } = flag;
  if (Array.isArray(value)) return value.flatMap((item) => (item === null ? [] : withValue(name, textOf(item))));
  if (value === null) return [];
  // Also for counters, which descriptions give as integers or strings although they take no value.
  if (value === true) return [name];
  if (value !== false || flag.type !== "boolean") return withValue(name, textOf(value));
  // Only Cobra has switches that are on by default under a positive name, and only Cobra accepts this form.
  return String(flag.default) === "true" && !NEGATIVE_NAME.test(name) ? [`${name}=false`] : [];
}

/** The flags that are set to false and left out, though the description does not say that false is their default. */
export const unsaidFalse = (tool: MtpTool, args: JsonObject): string[] =>
  tool.args
    .filter(
      (flag) => isFlag(flag) && flag.type === "boolean" && flag.default === undefined && own(args, flag.name) === false,
    )
    .map(({ name }) => name);

/** Clap takes a separate `-3` for a flag, and Click reads `-n=3` as the value `=3`. */
function withValue(name: string, value: string): string[] {
  if (name.length > 2) return [`${name}=${value}`];
  return value.startsWith("-") ? [name + value] : [name, value];
}

function positionalWords(tool: MtpTool, args: JsonObject): string[] {
  let gap: string | undefined;
  return tool.args.flatMap((argument) => {
    if (isFlag(argument)) return [];
    const items = itemsOf(own(args, argument.name) ?? null).filter((item) => item !== null);
    if (items.length === 0) gap ??= argument.name;
    else if (gap !== undefined) {
      throw new Problem(`Give ${quote(gap)} too, or the program would read ${quote(argument.name)} in its place.`);
    }
    return items.map(textOf);
  });
}

export function stdinOf(tool: MtpTool, args: JsonObject): Payload | undefined {
  const value = own(args, "stdin");
  if (value === undefined || tool.args.some(({ name }) => name === "stdin")) return undefined;
  const file = fileOf(value);
  if (file !== undefined) return { file };
  const { mediaType = "application/json", schema } = tool.stdin ?? {};
  // A string is the text itself, unless a schema says that the JSON on stdin is a string.
  const isValue = schema !== undefined && isJsonType(mediaType) && !isJsonLines(mediaType);
  if (typeof value === "string" && !isValue) return { text: value };
  return { text: isJsonLines(mediaType) ? jsonLines(value) : stringifyJson(value) };
}
