import type { JsonObject } from "../json/value.ts";
import type { Catalog, HttpTool, MtpTool, Tool } from "../model.ts";
import { isSecretHeader } from "../secrets/headers.ts";
import { didYouMean } from "../text/nearest.ts";
import { listOf, quote } from "../text/phrases.ts";
import type { Bound, CallSettings, Request } from "./model.ts";
import { unsaidFalse } from "./mtp.ts";
import { placeholdersOf } from "./parameters.ts";

type Context = {
  catalog: Catalog;
  tool: Tool;
  args: JsonObject;
  argsText: string;
  bound: Bound;
  request: Request;
  settings: CallSettings;
};

/** What is odd about a call that can still be sent. The schema's own complaints come from the judge. */
export const warningsOf = (context: Context): string[] =>
  [unsentArguments, editedArgv, falseLeftOut, missingCredentials, missingToken].flatMap((check) => check(context));

const keysOf = (tool: HttpTool | MtpTool): string[] =>
  tool.kind === "http"
    ? [...tool.parameters.map(({ key }) => key), ...placeholdersOf(tool), "body"]
    : [...tool.args.map(({ name }) => name), "stdin"];

function unsentArguments({ tool, args }: Context): string[] {
  if (tool.kind === "mcp") return [];
  const known = keysOf(tool);
  return Object.keys(args)
    .filter((key) => !known.includes(key))
    .slice(0, 5)
    .map((key) => {
      return `${quote(key)} is not an argument of this tool, and is not sent.${didYouMean(key, known)}`;
    });
}

const editedArgv = ({ tool, settings }: Context): string[] =>
  tool.kind === "mtp" && settings.argv ? ["The argv was edited, so of the arguments only stdin is sent."] : [];

function falseLeftOut({ tool, args, settings }: Context): string[] {
  if (tool.kind !== "mtp" || settings.argv) return [];
  return unsaidFalse(tool, args).map(
    (name) =>
      `${name} is false, so it is left out. A description cannot tell a switch from an option that takes true or false, or from half of a pair. For those, edit the argv, as in ${name}=false.`,
  );
}

function missingCredentials({ tool, bound, request }: Context): string[] {
  if (tool.kind !== "http" || request.kind !== "http" || tool.security.length === 0) return [];
  if (request.basic || request.headers.some((header) => isSecretHeader(header))) return [];
  const alternatives = tool.security.map((each) => Object.keys(each));
  if (alternatives.some((names) => names.every((name) => Object.hasOwn(bound.credentials ?? {}, name)))) return [];
  const wanted = alternatives.map((names) => names.join(" with "));
  return [`This operation asks for credentials: ${listOf(wanted, "or")}.`];
}

function missingToken({ catalog, tool, request }: Context): string[] {
  if (catalog.kind !== "mtp" || tool.kind !== "mtp" || request.kind !== "mtp") return [];
  const { envVar, required } = catalog.auth ?? {};
  if (!envVar || !(tool.auth?.required ?? required) || Object.hasOwn(request.program.env ?? {}, envVar)) return [];
  return [`This command asks for a token in ${envVar}.`];
}
