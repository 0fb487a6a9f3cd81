import type { CallSettings, PreparedCall } from "../../core/call/model.ts";
import { inputView, prepareCall } from "../../core/call/prepare.ts";
import { HISTORY_LIMITS } from "../../core/history/entry.ts";
import { type Entered, enteredFor } from "../../core/history/sent.ts";
import type { Marks } from "../../core/secrets/classify.ts";
import { Masker } from "../../core/secrets/masker.ts";
import { findTool } from "../../core/sources/select.ts";
import { contractFor } from "../../core/verdict/contract.ts";
import type { Contract, ReplyHead, Verdict } from "../../core/verdict/model.ts";
import { sourceById } from "./open.ts";

/** What the page knows to be secret, and the tool that the text belongs to. */
export type Masking = { sourceId: string; toolId: string; secrets: string[]; marks?: Marks };

/** Of the secrets in one reply, the page goes on looking for this many. A list may hold thousands. */
const MOST_REMEMBERED = 100;
const ENOUGH_FOR_AN_EXCERPT = 100_000;

export function prepare(
  sourceId: string,
  toolId: string,
  text: string,
  settings: CallSettings,
): PreparedCall & { entered: Entered } {
  const source = sourceById(sourceId);
  const tool = findTool(source, toolId);
  return { ...prepareCall(source, tool, text, settings), entered: enteredFor(tool, settings) };
}

export function maskArguments({ sourceId, toolId, secrets, marks }: Masking, text: string, mediaType?: string): string {
  const source = sourceById(sourceId);
  const tool = findTool(source, toolId);
  return new Masker(secrets, marks).arguments(text, tool, inputView(source, tool, mediaType));
}

/** The source may have been closed since the call was sent. Names and shapes still tell. */
function contractOf({ sourceId, toolId }: Masking, head: ReplyHead): Contract | undefined {
  try {
    return contractFor(sourceById(sourceId), { tool: toolId }, head);
  } catch {
    return undefined;
  }
}

/** Of a reply that is too large to be stored, only the start comes back. `found` are the secrets that it held. */
export async function maskReply(masking: Masking, given: ReplyHead, whole: Blob, verdict?: Verdict) {
  const masker = new Masker(masking.secrets, masking.marks);
  const known = masker.size;
  const isQuoted = verdict && verdict.outcome !== "valid" && !verdict.noSchema;
  const blob = whole.size > HISTORY_LIMITS.replyBytes && !isQuoted ? whole.slice(0, ENOUGH_FOR_AN_EXCERPT) : whole;
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const { head, body } = masker.reply({ head: given, body: bytes }, contractOf(masking, given));
  return {
    head,
    body: body === bytes ? blob : new Blob([body as Uint8Array<ArrayBuffer>], { type: blob.type }),
    verdict: verdict && masker.verdict(verdict),
    found: masker.secrets.slice(known, known + MOST_REMEMBERED),
  };
}
