// Work on a whole source. Each job has a worker of its own, which reads the source again and ends with the job.
import { checkSource } from "../../core/lint/check.ts";
import { checkExamples } from "../../core/lint/examples.ts";
import { portabilityOf } from "../../core/lint/portability/table.ts";
import { suggestChange } from "../../core/reply/change/suggest.ts";
import type { Source } from "../../core/sources/load.ts";
import { contractFor } from "../../core/verdict/contract.ts";
import { judgeReply } from "../../core/verdict/judge.ts";
import type { JudgeOptions, ReplyHead } from "../../core/verdict/model.ts";
import type { SourceContent } from "../../core/wire/content.ts";
import { readerOf } from "../../core/wire/files.ts";
import { loadContent } from "../content.ts";

let source: Source | undefined;

export async function check(content: SourceContent) {
  source = await loadContent(content);
  return checkSource(source, []);
}

/** The report again, with the examples of the source that `check` has read. They can be slow, or run away. */
export const checkWithExamples = () => source && checkSource(source, checkExamples(source));

export const portability = async (content: SourceContent) => portabilityOf(await loadContent(content));

export async function schemaChange(
  { name, address, text, files }: SourceContent,
  { target, head, body }: { target: Parameters<typeof contractFor>[1]; head: ReplyHead; body: Blob },
  options: JudgeOptions,
) {
  const reply = await body.text();
  const reader = readerOf(files ? JSON.parse(await files.text()) : {});
  const judge = (changed: Source) => judgeReply(contractFor(changed, target, head), head, reply, options);
  return suggestChange({ name, address, text: await text.text() }, reader, judge);
}
