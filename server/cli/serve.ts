import { type Command, InvalidArgumentError } from "commander";
import { messageOf } from "../../app/core/problem.ts";
import { startProxy, USUAL_PORT } from "../proxy/start.ts";
import { readStandardInput } from "./input.ts";
import { print, printError } from "./output.ts";
import { requestOf, type SourceOptions, withSourceOptions } from "./source.ts";

type Options = SourceOptions & { port?: number; open: boolean };

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("A port is from 0 to 65535.");
  return Number(text);
}

async function openBrowser(address: string): Promise<void> {
  const { default: open } = await import("open");
  (await open(address)).on("error", () => {});
}

async function serve(words: string[], options: Options): Promise<void> {
  const source = await requestOf(words, options);
  const { address, first, stop } = await startProxy({ port: options.port, source, readText: readStandardInput });
  // A file that cannot be read ends the command. A server is not waited for, and the page can start it again.
  if (source?.kind === "file" || source?.kind === "text") {
    await first?.ready.catch(async (error) => {
      await stop();
      throw error;
    });
  } else first?.ready.catch((error) => error instanceof DOMException || printError(messageOf(error)));

  // One source's fault must not take the others, and the runs under way, with it.
  process.on("unhandledRejection", (error) => printError(error instanceof Error ? String(error.stack) : String(error)));
  let stopping = false;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, async () => {
      // A second Ctrl+C does not wait. Leaving ends every program that still runs.
      if (!stopping) {
        stopping = true;
        await stop();
      }
      process.exit();
    });
  }
  print(`Outshape is at ${address}`);
  if (options.open)
    await openBrowser(address).catch(() => printError("No browser could be started. Open the address."));
}

export function define(command: Command): void {
  withSourceOptions(command)
    .option("--port <number>", `the port; 0 picks a free one (default: ${USUAL_PORT} if it is free)`, parsePort)
    .option("--no-open", "print the address without opening a browser")
    .action(serve);
}
