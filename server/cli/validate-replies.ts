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

export async function validateReplies(words: string[], paths: string[], options: RepliesOptions): Promise<void> {
  const baseline = await readBaseline(options);
  const files = await evidenceFiles(paths, readInput);
  await usingSource(words, options, async ({ source }) => {
    const evidence = new Evidence(source, files, { server: options.config ? undefined : options.server });
    const { judge, reporter } = exchangeJudge(source, options);
    for await (const { tool, exchange } of evidence) {
      if (evidence.matched % 100 === 1) showProgress(`Judging: ${plural(evidence.matched, "reply", "replies")}`);
      judge(tool, exchange);
    }
    for (const finding of evidence.findings()) reporter.note(finding);
    await finishReport(source.catalog.title, reporter.report(), baseline, { ...options, source });
  });
}
