// Masks what the user has pasted or copies, off the main thread.
import { maskBlob } from "../../core/secrets/blobs.ts";
import type { Marks } from "../../core/secrets/classify.ts";
import { Masker } from "../../core/secrets/masker.ts";
import { contractFor } from "../../core/verdict/contract.ts";
import type { ReplyHead } from "../../core/verdict/model.ts";
import { sourceById } from "./open.ts";

type Known = { sourceId: string; secrets: string[]; marks?: Marks };

export function maskPasted(
  known: Known,
  target: Parameters<typeof contractFor>[1],
  head: ReplyHead,
  text: string,
): string {
  const contract = contractFor(sourceById(known.sourceId), target, head);
  return new Masker(known.secrets, known.marks).replyText(head, text, contract).text;
}

export const maskTraffic = ({ secrets, marks }: Known, entry: Blob): Promise<Blob> =>
  maskBlob(entry, (text) => new Masker(secrets, marks).message(text));
