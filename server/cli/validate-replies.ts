// `outshape validate --replies`: every recorded call, held to a source.
import { Evidence } from "../../app/core/evidence/read.ts";
import { plural } from "../../app/core/text/phrases.ts";
import type { JudgeOptions } from "../../app/core/verdict/model.ts";
import { evidenceFiles } from "../evidence/files.ts";
import { exchangeJudge } from "../session/judge-exchanges.ts";
import { readInput } from "./input.ts";
import { showProgress } from "./output.ts";
import { finishReport, type ReportOptions, readBaseline } from "./report.ts";
import { type SourceOptions, usingSource } from "./source.ts";

export type RepliesOptions = SourceOptions & ReportOptions & JudgeOptions & { strict?: boolean };

const BATCH = { calls: 200, bytes: 2 ** 20 };

export async function validateReplies(words: string[], paths: string[], options: RepliesOptions): Promise<void> {
  const baseline = await readBaseline(options);
  const files = await evidenceFiles(paths, readInput);
  await usingSource(words, options, async ({ source }) => {
    const evidence = new Evidence(source, files, { server: options.config ? undefined : options.server });
    const { judge, reporter } = exchangeJudge(source, options);
    const waiting: Parameters<typeof judge>[0] = [];
    let bytes = 0;
    for await (const call of evidence) {
      bytes += call.exchange.body.length;
      if (waiting.push(call) < BATCH.calls && bytes < BATCH.bytes) continue;
      showProgress(`Judging: ${plural(evidence.matched, "reply", "replies")}`);
      judge(waiting.splice(0));
      bytes = 0;
    }
    judge(waiting);
    for (const finding of evidence.findings()) reporter.note(finding);
    await finishReport(source.catalog.title, reporter.report(), baseline, { ...options, source });
  });
}
