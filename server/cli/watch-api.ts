// `outshape watch DESCRIPTION --server URL`: stands in front of an HTTP API.
import { serverUrl } from "../../app/core/call/server.ts";
import { Problem } from "../../app/core/problem.ts";
import { plural } from "../../app/core/text/phrases.ts";
import type { JudgeOptions } from "../../app/core/verdict/model.ts";
import { parseHeader } from "../../app/core/wire/address.ts";
import { watchApi } from "../watch/api.ts";
import { cancellable } from "./cancel.ts";
import { print, printError, write } from "./output.ts";
import { printReport } from "./report-print.ts";
import { type SourceOptions, usingSource } from "./source.ts";

type Options = SourceOptions & JudgeOptions & { record?: string; port: string };

export function watchDescribedApi(words: string[], options: Options): Promise<void> {
  return usingSource(words, options, async ({ source, catalog }) => {
    const tool = catalog.kind === "openapi" ? catalog.tools.find(({ route }) => route) : undefined;
    if (!tool) throw new Problem("With --server, watch takes a Swagger or OpenAPI description that has operations.");
    const url = serverUrl(tool, { server: options.server });
    const { report, lost } = await cancellable((signal) =>
      watchApi(source, {
        target: { url, headers: Object.fromEntries((options.header ?? []).map(parseHeader)) },
        port: Number(options.port),
        record: options.record,
        formats: options.formats,
        signal,
        onListening: (address) =>
          print(
            `Watching ${url.origin}${url.pathname}. Give your client this address instead:\n${address.replace(/\/$/, "")}`,
          ),
        say: (text) => write(text, process.stderr),
      }),
    );
    printReport(report, { source });
    if (lost === 0) return;
    printError(`${plural(lost, "call was", "calls were")} passed on, but not checked or not recorded.`);
    process.exitCode = 2;
  });
}
