// What `outshape sweep` does once its source is open.
import colors from "picocolors";
import type { EnteredSettings } from "../../app/core/call/settings.ts";
import type { Catalog, Tool } from "../../app/core/model.ts";
import { Problem } from "../../app/core/problem.ts";
import type { Baseline } from "../../app/core/report/baseline.ts";
import { byReason } from "../../app/core/report/summary.ts";
import type { SweepProgress } from "../../app/core/sweep/model.ts";
import { listOf, plural, quote, withCommas } from "../../app/core/text/phrases.ts";
import type { Session } from "../session/model.ts";
import { Sweep } from "../session/sweep.ts";
import { settingsOfOptions } from "./call-settings.ts";
import { cancellable } from "./cancel.ts";
import { print, printError, printJson, safeLine, showProgress } from "./output.ts";
import { finishReport } from "./report.ts";
import type { SweepCommandOptions } from "./sweep.ts";
import { BestCalls, readSeeds } from "./sweep-project.ts";

const PROGRESS_MS = 100;

function parseValue(line: string): [name: string, text: string] {
  const at = line.indexOf("=");
  if (at < 1) throw new Problem(`--value takes NAME=VALUE, not ${quote(line)}.`);
  return [line.slice(0, at), line.slice(at + 1)];
}

/** Credentials are entered once, for the schemes of all operations; each call takes those that it names. */
function enteredOf(catalog: Catalog, options: SweepCommandOptions): EnteredSettings {
  const tools: Tool[] = catalog.tools;
  const [first] = tools;
  if (!first) throw new Problem("This source has no tool to call.");
  const security = tools.flatMap((tool) => (tool.kind === "http" ? tool.security : []));
  return settingsOfOptions(catalog, first.kind === "http" ? { ...first, security } : first, {
    ...options,
    accept: undefined,
    tool: first.id,
  });
}

function printPlan({ plans, destination, maxRequests, rate }: Sweep): void {
  const called = plans.filter(({ role }) => role !== "skip");
  const skipped = plans.filter(({ role }) => role === "skip");
  for (const { id, tool, role, reason } of called) {
    const note = role === "supply" ? "only for ids" : reason && `allowed. ${reason}`;
    const route = tool.kind === "http" && tool.route !== id ? tool.route : undefined;
    print(
      `${colors.green("call")} ${safeLine(id)} ${colors.dim(safeLine([route, note && `(${note})`].filter(Boolean).join(" ")))}`,
    );
  }
  for (const [reason, ids] of byReason(skipped))
    print(`${colors.dim("skip")} ${safeLine(listOf(ids, "and", 12))}: ${safeLine(reason)}`);
  const limits = `at most ${plural(maxRequests, "request")}${rate ? `, ${rate} a second` : ""}`;
  print(colors.bold(`Would call ${plural(called.length, "tool")} of ${safeLine(destination.name)}, in ${limits}.`));
}

function progressShower(): (progress: SweepProgress) => void {
  let shownAt = 0;
  return ({ requests, reached, planned, faults, waiting }) => {
    if (!waiting && performance.now() - shownAt < PROGRESS_MS) return;
    shownAt = performance.now();
    showProgress(
      waiting ??
        `Reached ${withCommas(reached)} of ${plural(planned, "tool")} in ${plural(requests, "request")}; ${plural(faults, "fault")}`,
    );
  };
}

export async function runSweep(
  session: Session,
  baseline: Baseline | undefined,
  options: SweepCommandOptions,
): Promise<void> {
  const { source, catalog } = session;
  const entered = enteredOf(catalog, options);
  const best = options.save ? new BestCalls() : undefined;
  let recorder: Awaited<ReturnType<typeof openRecorder>> | undefined;
  const sweep = new Sweep(session, {
    ...options,
    entered,
    values: options.value?.map(parseValue),
    seeds: await readSeeds(session, options.save),
    onProgress: progressShower(),
    async onExchange(exchange, { tool, secrets, isSuccess }) {
      if (isSuccess) best?.offer(tool, exchange, secrets);
      await recorder?.write(exchange, { source, tool, secrets });
    },
  });
  if (options.dryRun) return options.json ? printJson(sweep.preview()) : printPlan(sweep);

  if (options.record) recorder = await openRecorder(options.record, session, sweep);
  const report = await cancellable((signal) => sweep.run(signal)).finally(() => recorder?.close());
  await finishReport(catalog.title, report, baseline, { ...options, source });
  if (sweep.isCutShort) process.exitCode = 2;
  if (!sweep.plans.some(({ role }) => role === "call"))
    printError("No tool is known to be a harmless read. Name those to call with --allow.");
  await best?.save(session, entered);
}

async function openRecorder(path: string, { source, isLive }: Session, { destination, masker }: Sweep) {
  const { openExchangeRecorder } = await import("../evidence/recorder.ts");
  return openExchangeRecorder(path, {
    server: destination.name,
    masker,
    snapshot: isLive ? source.fileOf("")?.text : undefined,
  });
}
