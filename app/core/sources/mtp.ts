import { childPointer } from "../json/pointer.ts";
import { asArray, asObject, asText, isObject, type Json, type JsonObject, wordOf } from "../json/value.ts";
import type { Finding, MtpArgument, MtpAuth, MtpTool, Place } from "../model.ts";
import type { Files } from "./files.ts";
import { type Source, separateLibraries, sourceOf, uniqueIds } from "./source.ts";

export function readMtp(files: Files): Source {
  const root = asObject(files.main.value);
  const takeId = uniqueIds();
  const findings: Finding[] = [];
  const tools = asArray(root.commands).flatMap((command, index) => {
    const at = childPointer("/commands", index);
    const name = asText(asObject(command).name);
    if (name) return [readCommand(asObject(command), name, takeId(name), at)];
    findings.push({
      rule: "broken-part",
      severity: "error",
      message: "This command has no name, so it is left out.",
      schemaPointer: at,
    });
    return [];
  });
  const schemas = tools.flatMap((tool) => [tool.stdin?.schema, tool.outputs[0]?.schema]);
  return sourceOf(
    files,
    {
      kind: "mtp",
      title: asText(root.name) || files.main.name,
      version: asText(root.version) || undefined,
      description: asText(root.description),
      format: `MTP ${asText(root.specVersion) ?? ""}`.trim(),
      auth: isObject(root.auth) ? readAuth(root.auth) : undefined,
      tools,
      schemas: [],
      findings,
    },
    separateLibraries(files, schemas, { draft: 2020, manner: "strict" }),
  );
}

function readCommand(command: JsonObject, name: string, id: string, at: Place): MtpTool {
  const { required, scopes } = asObject(command.auth);
  return {
    kind: "mtp",
    id,
    description: asText(command.description),
    at,
    words: name === "_root" ? [] : name.split(" ").filter(Boolean),
    args: asArray(command.args).flatMap(readArgument),
    stdin: isObject(command.stdin) ? readStream(command.stdin, `${at}/stdin`) : undefined,
    outputs: [readStream(asObject(command.stdout), `${at}/stdout`)],
    examples: asArray(command.examples).map((example, index) => {
      const { command, description, output } = asObject(example);
      const place = childPointer(at, "examples", index);
      return { command: asText(command) ?? "", description: asText(description), output: asText(output), at: place };
    }),
    auth: isObject(command.auth) ? { required: required === true, scopes: asArray(scopes).map(wordOf) } : undefined,
  };
}

const readStream = ({ contentType, description, schema }: JsonObject, at: Place) => ({
  mediaType: asText(contentType),
  description: asText(description),
  schema: (schema ?? null) === null ? undefined : `${at}/schema`,
});

const USAGE_WORDS = /^(global[-_])?(flags?|options?|opts)(\.\.\.)?$/i;

function readArgument(value: Json): MtpArgument[] {
  const argument = asObject(value);
  const name = asText(argument.name);
  const required = argument.required === true;
  // The Go SDK takes the "[flags]" or "[options]" of a usage line for a positional. It alone leaves `required` out.
  if (!name || (USAGE_WORDS.test(name) && argument.required === undefined && !argument.description)) return [];
  return [
    {
      name,
      type: asText(argument.type) ?? "string",
      description: asText(argument.description),
      required,
      default: argument.default ?? undefined,
      values: Array.isArray(argument.values) ? argument.values : undefined,
    },
  ];
}

function readAuth(auth: JsonObject): MtpAuth {
  // The Python SDK describes its one provider in the object itself.
  const providers = Array.isArray(auth.providers) ? auth.providers.filter(isObject) : auth.type ? [auth] : [];
  return {
    required: auth.required === true,
    envVar: asText(auth.envVar),
    providers: providers.map((provider) => ({
      id: asText(provider.id ?? provider.type) ?? "",
      type: asText(provider.type),
      displayName: asText(provider.displayName),
      instructions: asText(provider.instructions ?? provider.description),
    })),
  };
}
