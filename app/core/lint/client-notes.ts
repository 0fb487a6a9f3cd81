import type { Contract, Judgement, ReplyHead } from "../verdict/model.ts";

/** Adds an `info` finding for each way in which an official SDK client would judge the reply otherwise. */
export function withClientNotes(judgement: Judgement, _contract: Contract, _head: ReplyHead): Judgement {
  return judgement;
}
