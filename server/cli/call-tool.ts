// What `outshape call` does once its source is open.
import { writeFile } from "node:fs/promises";
import type { PreparedCall } from "../../app/core/call/model.ts";
import { inputView, prepareCall } from "../../app/core/call/prepare.ts";
import { fileOf, parseArguments } from "../../app/core/call/values.ts";
import { valueAt } from "../../app/core/json/pointer.ts";
import { stringifyJson } from "../../app/core/json/text.ts";
import type { Tool } from "../../app/core/model.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { viewOfSchema } from "../../app/core/schema/standalone.ts";
import { createMask } from "../../app/core/secrets/mask.ts";
import { findTool } from "../../app/core/sources/select.ts";
import { borrowedContract } from "../../app/core/verdict/contract.ts";
import { judgeValue } from "../../app/core/verdict/judge.ts";
import { readNamedFile } from "../open/read.ts";
import { type Files, filesIn } from "../runners/payload.ts";
import type { CallOptions } from "./call.ts";
import { cancellable, exitCodeOfCall, type Judged, judgedCall } from "./call-judged.ts";
import { printReply, printRequest, reportOf } from "./call-report.ts";
import { settingsOfOptions } from "./call-settings.ts";
import { printError, printJson, printVerdict, safe, showProgress, write } from "./output.ts";
import type { OpenSource } from "./source.ts";
import { judgeInTime, withinTimeLimit } from "./time-limit.ts";

/** Judges a small reply. That compiles what every MCP reply is held to, and the validator's own code. */
export function warmUp(): void {
  const schema = { type: "object", required: ["a"], properties: { a: { type: "array", items: { type: "string" } } } };
  const result = { content: [{ type: "text", text: "{}" }], structuredContent: { a: [""] } };
  const reply = stringifyJson({ jsonrpc: "2.0", id: 1, result });
  const head = { kind: "mcp", protocol: "2025-11-25", elapsedMs: 0 } as const;
  judgeInTime(borrowedContract("", viewOfSchema(schema)), head, reply, { formats: "assert" });
}

export async function callTool(opened: OpenSource, options: CallOptions): Promise<void> {
  const { source } = opened;
  const tool = findTool(source, options.tool);
  const argumentsText = await argumentsOf(options);
  const prepared = prepareCall(source, tool, argumentsText, settingsOfOptions(opened, tool, options));
  const warnings = warningsOf(opened, tool, argumentsText, prepared, options);
  if (!options.json) for (const warning of warnings) printError(`warning: ${warning}`);
  if (options.dryRun)
    return options.json ? printJson({ request: prepared.shown, warnings }) : printRequest(prepared.shown);

  showProgress(`Calling ${tool.id}`);
  const judged = await cancellable((signal) =>
    judgedCall(opened, prepared.call, {
      signal,
      files: filesOf(options),
      toolId: tool.id,
      formats: options.formats,
      onSecret() {},
      onProgress: ({ progress, total, message = "" }) =>
        showProgress(`Calling ${tool.id}: ${[progress, total].filter((n) => n !== undefined).join("/")} ${message}`),
    }),
  );

  process.exitCode = exitCodeOfCall(judged);
  if (options.json) printJson({ ...reportOf(judged), warnings });
  else if (options.output === "-") printOnlyBody(judged);
  else {
    printReply(judged, options);
    printVerdict(judged.judgement, source);
  }
  if (options.output && options.output !== "-") await save(options.output, judged.body);
}

function printOnlyBody({ body, raw, judgement: { outcome, reason } }: Judged): void {
  write(process.stdout.isTTY ? safe(raw) : body);
  if (process.exitCode) printError(reason ? `${outcome}: ${reason}` : outcome);
}

const save = (path: string, body: Uint8Array) =>
  writeFile(path, body).catch((error) => Promise.reject(new Problem(`The reply was not saved: ${messageOf(error)}`)));

async function argumentsOf({ args = "{}", argsFile, stdin }: CallOptions): Promise<string> {
  const text = argsFile === undefined ? args : new TextDecoder().decode(await readNamedFile(argsFile));
  return stdin === undefined ? text : stringifyJson({ ...parseArguments(text), stdin: { $file: stdin } });
}

/** `--stdin` may name standard input or a pipe; any other file is a regular one. */
const filesOf =
  ({ stdin }: CallOptions): Files =>
  (name) =>
    name === stdin ? readNamedFile(name) : filesIn(".")(name);

/** Arguments that break their schema are still sent, since seeing how a tool takes them is part of testing it. */
function warningsOf({ source }: OpenSource, tool: Tool, text: string, prepared: PreparedCall, options: CallOptions) {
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
    return [...prepared.warnings, ...words.map(createMask(prepared.call.secrets))];
  } catch (error) {
    return [...prepared.warnings, `The arguments were not checked. ${messageOf(error)}`];
  }
}
