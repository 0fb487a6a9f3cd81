import { childPointer } from "../json/pointer.ts";
import { asArray, asObject, isObject, type Json } from "../json/value.ts";
import type { Finding, MtpTool, Place } from "../model.ts";
import type { Source } from "../sources/load.ts";
import { preview, quote } from "../text/phrases.ts";

export function mtpFindings(source: Source, tools: MtpTool[]): Finding[] {
  const commands = new Set<string>();
  return tools.flatMap((tool) => {
    const { name, args, examples } = asObject(source.valueAt(tool.at));
    const findings = [
      ...repeats(String(name), "command", commands, tool.at),
      ...argumentFindings(args, childPointer(tool.at, "args")),
      ...exampleFindings(examples, childPointer(tool.at, "examples")),
    ];
    return findings.map((finding) => ({ ...finding, toolId: tool.id }));
  });
}

function repeats(name: string, noun: string, seen: Set<string>, at: Place): Finding[] {
  const isRepeat = seen.has(name);
  seen.add(name);
  const message = `An earlier ${noun} is also named ${quote(name)}.`;
  return isRepeat
    ? [{ rule: "repeated-name", severity: "error", message, schemaPointer: childPointer(at, "name") }]
    : [];
}

function exampleFindings(examples: Json | undefined, at: Place): Finding[] {
  if (examples === undefined || examples === null) return [];
  const broken = (message: string, example: Json, schemaPointer: Place): Finding => {
    const hint = `Write each as {"command": ${typeof example === "string" ? preview(example) : '"…"'}}.`;
    return { rule: "broken-part", severity: "error", message, hint, schemaPointer };
  };
  if (!Array.isArray(examples)) return [broken(`"examples" must be a list, not ${preview(examples)}.`, examples, at)];
  return examples.flatMap((example, index) =>
    isObject(example)
      ? []
      : broken(
          `An example must be an object with a "command", not ${preview(example)}.`,
          example,
          childPointer(at, index),
        ),
  );
}

function argumentFindings(args: Json | undefined, at: Place): Finding[] {
  const broken = (message: string, schemaPointer: Place): Finding[] => [
    { rule: "broken-part", severity: "error", message, schemaPointer },
  ];
  if (args !== undefined && args !== null && !Array.isArray(args))
    return broken(`"args" must be a list, not ${preview(args)}.`, at);
  const names = new Set<string>();
  return asArray(args).flatMap((argument, index) => {
    const place = childPointer(at, index);
    if (!isObject(argument)) {
      const hint = `Write {"name": ${preview(argument)}, "type": "string"}, with the argument's own type.`;
      return broken(`An argument must be an object, not ${preview(argument)}, so it is left out.`, place).map(
        (finding) => ({ ...finding, hint }),
      );
    }
    const { name, type, values } = asObject(argument);
    if (typeof name !== "string" || name === "") return broken("This argument has no name, so it is left out.", place);
    const findings = repeats(name, "argument", names, place);
    if (type === "enum" && asArray(values).length === 0) {
      const message = `The argument ${quote(name)} is an enum, but lists no values.`;
      findings.push({ rule: "mtp-enum-values", severity: "warning", message, schemaPointer: place });
    }
    return findings;
  });
}
