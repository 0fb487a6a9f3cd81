import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { Evidence } from "../../app/core/evidence/read.ts";
import { isRecording } from "../../app/core/evidence/recording-lines.ts";
import { Fit } from "../../app/core/fit/fit.ts";
import { Versions } from "../../app/core/fit/versions.ts";
import { verdictLimitMs } from "../../app/core/limits.ts";
import { Problem } from "../../app/core/problem.ts";
import { Masker } from "../../app/core/secrets/masker.ts";
import type { JudgeOptions } from "../../app/core/verdict/model.ts";
import { secretsOf } from "../../app/core/wire/origin-secrets.ts";
import { evidenceFiles } from "../evidence/files.ts";
import { realPath } from "../open/disk-policy.ts";
import { withinTimeLimit } from "../session/time-limit.ts";
import { type Destination, deliver } from "./fit-deliver.ts";
import { printFit } from "./fit-print.ts";
import { readInput } from "./input.ts";
import { printJson, safe, showProgress, write } from "./output.ts";
import { openSource, type SourceOptions, withSourceOptions } from "./source.ts";
import { formatsOption } from "./target.ts";

type Options = SourceOptions &
  JudgeOptions &
  Destination & { replies: string[]; nullableOptionals?: boolean; as?: "json" | "zod"; json?: boolean };

export function define(command: Command): void {
  const only = (flags: string, description: string, ...others: string[]) =>
    new Option(flags, description).conflicts(others);
  withSourceOptions(command)
    .requiredOption("--replies <files...>", "recordings of sweep or watch, or HAR files")
    .option("--nullable-optionals", "if any optional field was null, let every optional field be")
    .addOption(only("--write", "change the source's files, or with --overlay the last overlay", "out", "outOverlay"))
    .addOption(only("--out <file>", "write a fitted copy of the source", "outOverlay"))
    .option("--out-overlay <file>", "write the changes as an OpenAPI Overlay, or add them to one")
    .addOption(new Option("--as <form>", "print each fitted output schema of an MCP server").choices(["json", "zod"]))
    .addOption(formatsOption())
    .option("--json", "print one JSON object")
    .action(fit);
}

const isSameFile = (a: string, b: string) => realPath(resolve(a)) === realPath(resolve(b));

/** An overlay that is there already holds earlier changes, so it is applied and added to. */
function overlaysOf({ overlay = [], outOverlay }: Options): string[] {
  if (outOverlay === undefined || !existsSync(outOverlay)) return overlay;
  return [...overlay.filter((path) => !isSameFile(path, outOverlay)), outOverlay];
}

async function fit(words: string[], options: Options): Promise<void> {
  const { out } = options;
  if (out !== undefined && [...options.replies, ...(options.overlay ?? [])].some((path) => isSameFile(path, out)))
    throw new Problem(`--out would overwrite ${out}, which holds the replies or an overlay.`);
  const files = await evidenceFiles(options.replies, readInput);
  const session = await openSource(words, { ...options, overlay: overlaysOf(options) });
  // A live server has given its list, and nothing more is asked of it.
  await session.close();
  const { source, origin, input, isLive } = session;
  if (options.as && source.catalog.kind !== "mcp")
    throw new Problem(
      "--as is for the tools of an MCP server. For a description, use extract or types with the fitted file.",
    );
  const evidence = new Evidence(source, files, { server: options.config ? undefined : options.server });
  const found = await Fit.find({
    versions: new Versions(source, input, session.reader),
    replies: evidence,
    options: { formats: options.formats },
    masker: new Masker(secretsOf(origin)),
    nullableOptionals: options.nullableOptionals,
    asOverlay: options.outOverlay !== undefined,
    guard: (work, bytes) => withinTimeLimit(work, verdictLimitMs(bytes)),
    onRound: (round) => showProgress(round === 0 ? "Judging the replies" : "Judging them again, with the changes"),
  });
  const { changes, before, proof } = found;
  const notes = evidence.findings();
  if (before.valid + before.invalid + before.unchecked === 0) {
    const why = notes.flatMap(({ message, hint }) => [message, hint]).join(" ");
    throw new Problem(
      `There is no reply to fit to. ${why || "The files hold only failed calls and refused guesses, or none."}`,
    );
  }

  // A diff of a list that is in no file could not be applied.
  const isListOnly = isLive || isRecording(input.text);
  const form =
    options.as ??
    (isListOnly && !options.out && !options.outOverlay && !options.write && !options.overlay ? "json" : undefined);
  const { diff, written } = await deliver(found, session, options, form !== undefined);
  const findings = [...proof.findings, ...notes];
  const writer = form && (await import("../../app/core/fit/schemas.ts"));
  if (options.json) {
    const schemas = found
      .schemas()
      .map((each) => ({ ...each, zod: form === "zod" ? writer?.zodOfTools([each]) : undefined }));
    printJson({ changes, findings, before, after: proof.tally, diff, written, schemas });
  } else {
    // The diff or the schemas are the output, so that they can be piped.
    const output = (form && writer?.writeSchemas(found.schemas(), form)) ?? diff;
    if (output) write(process.stdout.isTTY ? safe(output) : output);
    printFit(
      found,
      { source, findings, written, hasDiff: Boolean(diff), hints: !options.nullableOptionals },
      output === undefined ? process.stdout : process.stderr,
    );
  }
  process.exitCode = proof.tally.invalid > 0 ? 1 : 0;
}
