import { once } from "node:events";
import { resolve } from "node:path";
import type { Command } from "commander";
import { Problem } from "../../app/core/problem.ts";
import type { JudgeOptions } from "../../app/core/verdict/model.ts";
import { nameOf } from "../../app/core/wire/identity.ts";
import type { McpOrigin } from "../../app/core/wire/origin.ts";
import { withoutSecrets } from "../../app/core/wire/origin-secrets.ts";
import { expandHome } from "../runners/home.ts";
import { startProgram } from "../runners/process.ts";
import { Observer } from "../watch/observer.ts";
import { openRecording } from "../watch/recorder.ts";
import { secretsAround } from "../watch/secrets.ts";
import { watchStdio } from "../watch/stdio.ts";
import { print, printError } from "./output.ts";
import { requestOf, type SourceOptions, withSourceOptions } from "./source.ts";
import { formatsOption } from "./target.ts";

type Options = SourceOptions & JudgeOptions & { record?: string; port: string };

export function define(command: Command): void {
  withSourceOptions(command)
    .option("--record <file>", "append the traffic to this file, with credentials masked")
    .option("--port <number>", "for a URL, the loopback port to listen on", "0")
    .addOption(formatsOption())
    .action(watch);
}

async function watch(words: string[], options: Options): Promise<void> {
  if (!/^\d+$/.test(options.port) || Number(options.port) > 65_535)
    throw new Problem("--port takes a number from 0 to 65535.");
  if (options.server && !options.config) return (await import("./watch-api.ts")).watchDescribedApi(words, options);
  const origin = await serverOf(words, options);
  const recording = recordingFor(origin, options.record);
  const observe = () =>
    new Observer({ recording, formats: options.formats, secrets: secretsAround(origin) }, printError);

  if (origin.kind === "mcp-stdio") {
    const running = await startProgram(origin.program, { inheritEnv: true });
    return leave(await watchStdio(running, observe()));
  }
  const { watchHttp } = await import("../watch/http.ts");
  const observer = observe();
  const target = { url: new URL(origin.url), headers: origin.headers ?? {} };
  const address = await watchHttp(target, Number(options.port), observer).catch((error: unknown) => {
    observer.close();
    throw error;
  });
  print(`Watching ${target.url.origin}${target.url.pathname}. Give your client this address instead:\n${address}`);
  const stopped = () => Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
  await stopped();
  let askedAgain = false;
  void stopped().then(() => {
    askedAgain = true;
  });
  await observer.finish(() => askedAgain);
  return leave(0);
}

async function serverOf(words: string[], options: Options): Promise<McpOrigin> {
  const request = await requestOf(words, options);
  if (request?.kind === "mcp-stdio" || request?.kind === "mcp-http") return request;
  if (request?.kind === "url") return { kind: "mcp-http", url: request.url, headers: request.headers };
  throw new Problem(
    "Name a live MCP server: a URL, or -- and its command. For an HTTP API, name its description, and give its address with --server.",
  );
}

/** The client depends on this process, so a file that cannot be written does not stop it. */
function recordingFor(origin: McpOrigin, file: string | undefined) {
  if (file === undefined) return undefined;
  const path = resolve(expandHome(file));
  try {
    return { path, descriptor: openRecording(path, nameOf(withoutSecrets(origin))) };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    printError(`${error.message} Watching goes on without a recording.`);
    return undefined;
  }
}

/** The client may hold stdin open, so the process would not end by itself. What is written goes out first. */
async function leave(code: number): Promise<never> {
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
  process.exit(code);
}
