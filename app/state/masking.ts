import type { ReplyHead } from "../core/verdict/model.ts";
import type { Target } from "./judge/judge.ts";
import { startMarks } from "./runs/marks.ts";
import { marksOf, secretValues } from "./secrets.ts";
import { workerGroup } from "./sources/documents.ts";

const worker = workerGroup<typeof import("../workers/documents/masking.ts")>("masking");

async function knownOf(sourceId: string) {
  await startMarks();
  return { sourceId, secrets: secretValues(), marks: marksOf(sourceId) };
}

export const maskPasted = async (sourceId: string, target: Target, head: ReplyHead, text: string): Promise<string> =>
  worker.maskPasted(await knownOf(sourceId), target, head, text);

export const maskTraffic = async (sourceId: string, entry: Blob): Promise<Blob> =>
  worker.maskTraffic(await knownOf(sourceId), entry);
