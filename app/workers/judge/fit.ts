// One fit and its review. It has a worker of its own, which ends with the review.
import { Evidence } from "../../core/evidence/read.ts";
import { Fit } from "../../core/fit/fit.ts";
import type { Change, Proof, Tally } from "../../core/fit/model.ts";
import type { Reply } from "../../core/fit/replies.ts";
import { unifiedDiff } from "../../core/fit/text/unified-diff.ts";
import { Versions } from "../../core/fit/versions.ts";
import type { Finding } from "../../core/model.ts";
import type { OverlayText } from "../../core/overlay/model.ts";
import { Problem } from "../../core/problem.ts";
import type { Marks } from "../../core/secrets/classify.ts";
import { Masker } from "../../core/secrets/masker.ts";
import { loadSource } from "../../core/sources/load.ts";
import { looksLikeJson } from "../../core/text/document.ts";
import type { JudgeOptions, ReplyHead } from "../../core/verdict/model.ts";
import type { SourceContent } from "../../core/wire/content.ts";
import type { FileEdit } from "../../core/wire/fit.ts";
import { readContent } from "../../core/wire/load-content.ts";

export type PageReply = { target: { tool: string } | { name: string }; head: ReplyHead; body: Blob };

export type FitJob = {
  content: SourceContent;
  /** Recordings and HAR files. */
  files: File[];
  replies: PageReply[];
  options: JudgeOptions;
  nullableOptionals: boolean;
  secrets: string[];
  marks?: Marks;
};

export type Found = {
  changes: Change[];
  before: Tally;
  proof: Proof;
  habit: Fit["habit"];
  /** Of calls that matched no tool, or whose body was not saved. */
  notes: Finding[];
  /** The tools that send their JSON only as text. */
  suggested: string[];
  isEditable: boolean;
};

let current: { fit: Fit; isJson: boolean; overlay?: OverlayText } | undefined;

function held() {
  if (!current) throw new Problem("The fit was stopped. Close it, and fit again.");
  return current;
}

export async function find(job: FitJob): Promise<Found> {
  const [input, reader] = await readContent(job.content);
  const source = await loadSource(input, reader);
  const evidence = new Evidence(source, job.files);
  const ids = new Set(source.catalog.tools.map(({ id }) => id));
  async function* replies(): AsyncGenerator<Reply> {
    yield* evidence;
    for (const { target, head, body } of job.replies) {
      const exchange = { head, body: new Uint8Array(await body.arrayBuffer()) };
      if ("name" in target) yield { name: target.name, exchange };
      else if (ids.has(target.tool)) yield { tool: { id: target.tool }, exchange };
    }
  }
  const versions = new Versions(source, input, reader);
  const fit = await Fit.find({
    versions,
    replies: { [Symbol.asyncIterator]: replies },
    options: job.options,
    masker: new Masker(job.secrets, job.marks),
    nullableOptionals: job.nullableOptionals,
  });
  current = { fit, isJson: looksLikeJson(source.fileOf("")?.text ?? ""), overlay: input.overlays?.at(-1) };
  const { changes, before, proof, habit } = fit;
  const suggested = fit.schemas().flatMap(({ toolId, isSuggestion }) => (isSuggestion ? toolId : []));
  return { changes, before, proof, habit, notes: evidence.findings(), suggested, isEditable: versions.isEditable };
}

export const prove = (ids: number[]) => held().fit.prove(ids);

export const excerpt = (id: number) => held().fit.excerpt(id, held().isJson);

/** A source with overlays is someone else's, so the changes go into the last of them. */
export function edits(ids: number[]): { edits: FileEdit[]; diff: string } {
  const { fit, overlay } = held();
  const files = ids.length === 0 ? [] : overlay ? [fit.overlay(overlay, ids)] : fit.files(ids);
  return {
    edits: files.map(({ address, splices }) => ({ address, splices })),
    diff: files.map(({ name, before, splices }) => unifiedDiff(name, before, splices)).join(""),
  };
}

export function overlayText(ids: number[]): OverlayText {
  const { fit, overlay = { name: "fit.overlay.yaml" } } = held();
  const { name, text } = fit.overlay(overlay, ids);
  return { name, text };
}

export function copyText(ids: number[]): { name: string; text: string } {
  const { name, text } = held().fit.copy(ids);
  return { name: /\.(json|ya?ml)$/i.test(name) ? name : `${name}.${held().isJson ? "json" : "yaml"}`, text };
}

export async function schemasText(ids: number[], form: "json" | "zod"): Promise<string> {
  const { writeSchemas } = await import("../../core/fit/schemas.ts");
  return writeSchemas(held().fit.schemas(ids), form);
}
