// The one way from a tool, its arguments and the user's settings to a call.
import { own } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import type { HttpTool, MtpTool, Tool } from "../model.ts";
import { Problem } from "../problem.ts";
import type { SchemaView } from "../schema/model.ts";
import { replaceSecretArguments } from "../secrets/arguments.ts";
import { bindingOf, boundSecrets, replaceSecrets } from "../secrets/bound.ts";
import { replaceSecretWords } from "../secrets/inline.ts";
import { createMask, MASK, mask, maskJsonText } from "../secrets/mask.ts";
import { isSecretArgument } from "../secrets/names.ts";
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
import { isUpload } from "./uploads.ts";
import { parseArguments } from "./values.ts";
import { warningsOf } from "./warnings.ts";

/** How one kind of tool is called. `build` runs twice: with the secrets, and with masks in their place. */
type Plan = { destination?: string; bound: Bound; build(argsText: string, bound: Bound): Request };

export const inputView = (source: Source, tool: Tool, mediaType?: string): SchemaView | undefined =>
  viewOf(source, { tool: tool.id, side: "input", mediaType });

/** Throws a `Problem` when no request can be built. Arguments that merely break the schema can be sent. */
export function prepareCall(source: Source, tool: Tool, argumentsText: string, settings: CallSettings): PreparedCall {
  const args = parseArguments(argumentsText);
  const argsText = argumentsText.trim() === "" ? "{}" : argumentsText;
  const view = inputView(source, tool, settings.mediaType);
  const { destination, bound, build } = planFor(source, tool, view, settings);
  const request = build(argsText, bound);

  const secrets = boundSecrets(bound, settings.plainVariables);
  if (request.kind === "http" && request.basic) {
    const { username, password } = request.basic;
    // With no password, as at Stripe, the user name is the key.
    secrets.push(password || username, base64Of(`${username}:${password}`));
  }
  const hide = (secret: string) => {
    secrets.push(secret.replace(/^Bearer /, ""));
    return MASK;
  };
  const hidden = replaceSecretArguments(argsText, tool, view, hide);
  const shown = build(
    hidden,
    replaceSecrets(bound, () => MASK, settings.plainVariables),
  );
  if (shown.kind === "http" && shown.basic?.password) shown.basic.password = MASK;
  if (shown.kind === "mtp") shown.program.args = replaceSecretWords(shown.program.args, hide, isSecretArgument);
  return {
    call: { ...request, timeoutMs: settings.timeoutMs ?? LIMITS.callMs, secrets },
    shown: mapStrings(shown, createMask(secrets)),
    shownArguments: maskJsonText(hidden, secrets),
    destination: destination && mask(destination, secrets),
    warnings: warningsOf({ catalog: source.catalog, tool, args, argsText, bound, request, settings }),
  };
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
  const build = (text: string, bound: Bound): Request => {
    const args = parseArguments(text);
    const variables = [...(bound.env ?? []), ...(envVar && bound.token ? [[envVar, bound.token]] : [])];
    const started: Program = {
      ...program,
      args: [...program.args, ...(settings.argv ?? buildArgv(tool, args))],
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
