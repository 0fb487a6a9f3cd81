import type { Pair } from "../../core/call/model.ts";
import { inputView } from "../../core/call/prepare.ts";
import { HISTORY_LIMITS } from "../../core/history/entry.ts";
import { tryParseJson } from "../../core/json/text.ts";
import type { Marks } from "../../core/secrets/classify.ts";
import { isSecretHeader } from "../../core/secrets/headers.ts";
import { type ListedField, listFields } from "../../core/secrets/listing.ts";
import { Masker } from "../../core/secrets/masker.ts";
import { findTool } from "../../core/sources/select.ts";
import { contractFor } from "../../core/verdict/contract.ts";
import { decodeReplyBlob } from "../../core/verdict/decode.ts";
import type { ReplyHead } from "../../core/verdict/model.ts";
import { valuesOfReply } from "../../core/verdict/read.ts";
import { sourceById } from "./open.ts";

export type ShownCall = {
  sourceId: string;
  toolId: string;
  argumentsText: string;
  mediaType?: string;
  headers: Pair[];
  reply?: { head: ReplyHead; body: Blob };
};

export type FieldGroup = { title: string; fields: ListedField[] };

/** What masking does to each field of a call and its reply. */
export async function fieldGroups(call: ShownCall, marks?: Marks): Promise<FieldGroup[]> {
  const { argumentsText, reply } = call;
  const source = sourceById(call.sourceId);
  const tool = findTool(source, call.toolId);
  const sent = new Masker([], marks).arguments(argumentsText, tool, inputView(source, tool, call.mediaType));
  const ofHeaders = (headers: Pair[]) =>
    [...new Map(headers)].map(([name, value]) => ({
      name,
      hidden: isSecretHeader([name, value], marks) ? [value] : [],
    }));
  const groups = [
    { title: "Arguments", fields: listFields(tryParseJson(argumentsText), tryParseJson(sent)) },
    { title: "Headers", fields: ofHeaders(call.headers) },
  ];
  if (reply && reply.body.size <= HISTORY_LIMITS.replyBytes) {
    const { head, text } = await decodeReplyBlob(reply.head, reply.body);
    const safe = new Masker([], marks).replyText(head, text, contractFor(source, { tool: tool.id }, head));
    groups.push({ title: "Reply", fields: listFields(valuesOfReply(head, text), valuesOfReply(head, safe.text)) });
    if (head.kind === "http") groups.push({ title: "Reply headers", fields: ofHeaders(head.headers) });
  }
  return groups.filter(({ fields }) => fields.length > 0);
}
