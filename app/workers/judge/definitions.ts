// Work on a whole source. Each job has a worker of its own, which reads the source again and ends with the job.
import { checkSource } from "../../core/lint/check.ts";
import { checkExamples } from "../../core/lint/examples.ts";
import { portabilityOf, sdkNotes } from "../../core/lint/portability/table.ts";
import type { Source } from "../../core/sources/load.ts";
import type { SourceContent } from "../../core/wire/content.ts";
import { loadContent } from "../../core/wire/load-content.ts";

let source: Source | undefined;

export async function check(content: SourceContent) {
  source = await loadContent(content);
  return checkSource(source, []);
}

/** The report again, with all that compiles schemas, for the source that `check` has read. It can be slow, or run away. */
export const checkWithExamples = () => source && checkSource(source, [...checkExamples(source), ...sdkNotes(source)]);

export const portability = async (content: SourceContent) => portabilityOf(await loadContent(content));
