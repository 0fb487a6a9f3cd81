// What `outshape call` does once its source is open.
import { writeFile } from "node:fs/promises";
import type { PreparedCall } from "../../app/core/call/model.ts";
import { inputView } from "../../app/core/call/prepare.ts";
import { fileOf, parseArguments } from "../../app/core/call/values.ts";
import { valueAt } from "../../app/core/json/pointer.ts";
import { stringifyJson } from "../../app/core/json/text.ts";
import type { Tool } from "../../app/core/model.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { Masker } from "../../app/core/secrets/masker.ts";
import { findTool } from "../../app/core/sources/select.ts";
import { judgeValue } from "../../app/core/verdict/judge.ts";
import { secretsOf } from "../../app/core/wire/origin-secrets.ts";
import { type Files, filesIn } from "../runners/payload.ts";
import { exitCodeOfCall } from "../session/exit-code.ts";
import type { JudgedReply, Session } from "../session/model.ts";
import { withinTimeLimit } from "../session/time-limit.ts";
import type { CallOptions } from "./call.ts";
import { printReply, printRequest, reportOf } from "./call-report.ts";
import { settingsOfOptions } from "./call-settings.ts";
import { cancellable } from "./cancel.ts";
import { readInput } from "./input.ts";
import { printError, printJson, printVerdict, safe, write } from "./output.ts";

export async function callTool(session: Session, options: CallOptions): Promise<void> {
  const { source } = session;
  const tool = findTool(source, options.tool);
  const argumentsText = await argumentsOf(options);
  const prepared = await session.prepare(tool, argumentsText, settingsOfOptions(session.catalog, tool, options));
  const warnings = warningsOf(session, tool, argumentsText, prepared, options);
  if (!options.json) for (const warning of warnings) printError(`warning: ${warning}`);
  if (options.dryRun)
    return options.json ? printJson({ request: prepared.shown, warnings }) : printRequest(prepared.shown);

  const masker = new Masker([...prepared.call.secrets, ...secretsOf(session.origin)]);
  const onSecret = (secret: string) => masker.learn([secret]);
  const exact = await cancellable((signal) =>
    session.call(tool, prepared.call, { signal, onSecret, files: filesOf(options), formats: options.formats }),
  );
  // The reply itself is printed exactly, so only what was sent is kept out of the findings.
  const judged = { ...exact, judgement: { ...exact.judgement, ...masker.verdict(exact.judgement) } };

  process.exitCode = exitCodeOfCall(judged);
  if (options.json) printJson({ ...reportOf(judged), warnings });
  else if (options.output === "-") printOnlyBody(judged);
  else {
    printReply(judged, options);
    printVerdict(judged.judgement, source);
  }
  if (options.output && options.output !== "-") await save(options.output, judged.body);
}

function printOnlyBody({ body, raw, judgement: { outcome, reason } }: JudgedReply): void {
  write(process.stdout.isTTY ? safe(raw) : body);
  if (process.exitCode) printError(reason ? `${outcome}: ${reason}` : outcome);
}

const save = (path: string, body: Uint8Array) =>
  writeFile(path, body).catch((error) => Promise.reject(new Problem(`The reply was not saved: ${messageOf(error)}`)));

async function argumentsOf({ args = "{}", argsFile, stdin }: CallOptions): Promise<string> {
  const text = argsFile === undefined ? args : new TextDecoder().decode(await readInput(argsFile));
  return stdin === undefined ? text : stringifyJson({ ...parseArguments(text), stdin: { $file: stdin } });
}

/** `--stdin` may name standard input or a pipe; any other file is a regular one. */
const filesOf =
  ({ stdin }: CallOptions): Files =>
  (name) =>
    name === stdin ? readInput(name) : filesIn(".")(name);

/** Arguments that break their schema are still sent, since seeing how a tool takes them is part of testing it. */
function warningsOf({ source }: Session, tool: Tool, text: string, prepared: PreparedCall, options: CallOptions) {
  const view = inputView(source, tool, options.mediaType);
  if (!view || options.argv !== undefined) return prepared.warnings;
  const args = parseArguments(text);
  const isFile = (pointer: string) => fileOf(valueAt(args, pointer)) !== undefined || pointer.endsWith("/$file");
  try {
    const { findings } = withinTimeLimit(() => judgeValue(view, args, { formats: options.formats }));
    const faults = findings.filter(
      ({ severity, dataPointers = [] }) => severity === "error" && !dataPointers.some(isFile),
    );
    const words = faults.map(
      ({ message, dataPointers: [at] = [] }) => `In the arguments${at ? ` at ${at}` : ""}: ${message}`,
    );
    return [...prepared.warnings, ...words.map(new Masker(prepared.call.secrets).words)];
  } catch (error) {
    return [...prepared.warnings, `The arguments were not checked. ${messageOf(error)}`];
  }
}
