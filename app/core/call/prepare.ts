// The one way from a tool, its arguments and the user's settings to a call.
import { type JsonObject, own } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import type { HttpTool, MtpTool, Tool } from "../model.ts";
import { Problem } from "../problem.ts";
import type { SchemaView } from "../schema/model.ts";
import { bindingOf, boundSecrets, replaceSecrets } from "../secrets/bound.ts";
import { replaceSecretWords } from "../secrets/inline.ts";
import { isMasked, MASK } from "../secrets/mask.ts";
import { Masker } from "../secrets/masker.ts";
import { mapStrings } from "../secrets/strings.ts";
import type { Source } from "../sources/load.ts";
import { viewOf } from "../sources/select.ts";
import type { Program } from "../wire/origin.ts";
import { usedCredentials } from "./credentials.ts";
import { base64Of } from "./encode.ts";
import { buildHttpRequest } from "./http.ts";
import type { Bound, CallSettings, PreparedCall, Request } from "./model.ts";
import { buildArgv, stdinOf } from "./mtp.ts";
import { serverUrl } from "./server.ts";
import { shellWords } from "./shell.ts";
import { refillArgv, refuseMasks } from "./unmask.ts";
import { isUpload } from "./uploads.ts";
import { parseArguments } from "./values.ts";
import { warningsOf } from "./warnings.ts";

/** How one kind of tool is called. `build` runs twice: with the secrets, and with masks in their place. */
type Plan = { destination?: string; bound: Bound; build(argsText: string, bound: Bound, argv?: string[]): Request };

export const inputView = (source: Source, tool: Tool, mediaType?: string): SchemaView | undefined =>
  viewOf(source, { tool: tool.id, side: "input", mediaType });

/** Throws a `Problem` when no request can be built. Arguments that merely break the schema can be sent. */
export function prepareCall(source: Source, tool: Tool, argumentsText: string, settings: CallSettings): PreparedCall {
  const args = parseArguments(argumentsText);
  const argsText = argumentsText.trim() === "" ? "{}" : argumentsText;
  const view = inputView(source, tool, settings.mediaType);
  const { destination, bound, build } = planFor(source, tool, view, settings);
  const { plainVariables, marks } = settings;
  const masker = new Masker(boundSecrets(bound, plainVariables, marks), marks);
  const hidden = masker.arguments(argsText, tool, view);
  const argv = tool.kind === "mtp" ? editedArgv(tool, settings, args, hidden) : undefined;
  refuseMasks(argsText, argv, bound, settings);
  const request = build(argsText, bound, argv);

  const hide = (secret: string) => {
    masker.learn([secret]);
    return MASK;
  };
  const maskedBound = replaceSecrets(bound, () => MASK, plainVariables, marks);
  const shown = build(hidden, maskedBound, settings.argv);
  if (request.kind === "http" && request.basic && shown.kind === "http" && shown.basic) {
    const { username, password } = request.basic;
    hide(base64Of(`${username}:${password}`));
    if (password) shown.basic.password = hide(password);
    else shown.basic.username = hide(username);
  }
  if (shown.kind === "mtp") shown.program.args = replaceSecretWords(shown.program.args, hide, "field", marks);
  // A key may stand in the server's own address.
  if (shown.kind === "http") shown.url = masker.text(shown.url);
  return {
    call: { ...request, timeoutMs: settings.timeoutMs ?? LIMITS.callMs, secrets: masker.secrets },
    shown: mapStrings(shown, masker.known),
    shownArguments: masker.known(hidden),
    destination: destination && masker.text(destination),
    warnings: warningsOf({ catalog: source.catalog, tool, args, argsText, bound, request, settings }),
  };
}

/** The Argv box starts from the masked argv, so its masks stand for the arguments' secrets. */
function editedArgv(tool: MtpTool, { argv }: CallSettings, args: JsonObject, hidden: string): string[] | undefined {
  return argv?.some(isMasked) ? refillArgv(argv, buildArgv(tool, parseArguments(hidden)), buildArgv(tool, args)) : argv;
}

function planFor(source: Source, tool: Tool, view: SchemaView | undefined, settings: CallSettings): Plan {
  if (tool.kind === "http") return httpPlan(source, tool, view, settings);
  if (tool.kind === "mtp") return mtpPlan(source, tool, settings);
  return { bound: {}, build: (argsText) => ({ kind: "mcp", name: tool.name, argsText }) };
}

function httpPlan({ catalog }: Source, tool: HttpTool, view: SchemaView | undefined, settings: CallSettings): Plan {
  const server = serverUrl(tool, settings);
  const schemes = catalog.kind === "openapi" ? catalog.securitySchemes : {};
  const { headers, credentials } = own(settings.bound, bindingOf(server)) ?? {};
  const context = { server, schemes, settings, isUpload: (property: string) => isUpload(view, property) };
  return {
    destination: server.origin,
    bound: { headers, credentials: usedCredentials(tool, credentials) },
    build: (text, bound) => buildHttpRequest(tool, parseArguments(text), { ...context, bound }),
  };
}

function mtpPlan({ catalog }: Source, tool: MtpTool, settings: CallSettings): Plan {
  const { program } = settings;
  if (!program) throw new Problem("Name the program that this description is of.");
  const { env = [], token } = own(settings.bound, bindingOf(program)) ?? {};
  const envVar = catalog.kind === "mtp" ? catalog.auth?.envVar : undefined;
  if (token && !envVar) throw new Problem("The program names no variable for a token. Pass it as a variable instead.");
  const build = (text: string, bound: Bound, argv?: string[]): Request => {
    const args = parseArguments(text);
    const variables = [...(bound.env ?? []), ...(envVar && bound.token ? [[envVar, bound.token]] : [])];
    const started: Program = {
      ...program,
      args: [...program.args, ...(argv ?? buildArgv(tool, args))],
      env: Object.fromEntries(variables.filter(([name]) => name !== "")),
    };
    return { kind: "mtp", program: started, stdin: stdinOf(tool, args) };
  };
  return {
    destination: shellWords([program.command, ...program.args]),
    bound: { env: [...Object.entries(program.env ?? {}), ...env], token },
    build,
  };
}
