import type { CallSettings, PreparedCall } from "../../core/call/model.ts";
import { inputView, prepareCall } from "../../core/call/prepare.ts";
import { replaceSecretArguments } from "../../core/secrets/arguments.ts";
import { MASK, maskJsonText } from "../../core/secrets/mask.ts";
import { maskBody, maskHead } from "../../core/secrets/reply.ts";
import { findTool } from "../../core/sources/select.ts";
import type { ReplyHead } from "../../core/verdict/model.ts";
import { sourceById } from "./open.ts";

export function prepare(sourceId: string, toolId: string, text: string, settings: CallSettings): PreparedCall {
  const source = sourceById(sourceId);
  return prepareCall(source, findTool(source, toolId), text, settings);
}

export function maskArguments(sourceId: string, toolId: string, text: string, secrets: string[], mediaType?: string) {
  const source = sourceById(sourceId);
  const tool = findTool(source, toolId);
  const own: string[] = [];
  const hidden = replaceSecretArguments(text, tool, inputView(source, tool, mediaType), (secret) => {
    own.push(secret);
    return MASK;
  });
  return maskJsonText(hidden, [...secrets, ...own]);
}

export async function maskReply(head: ReplyHead, body: Blob, secrets: string[]) {
  return { head: maskHead(head, secrets), body: await maskBody(body, secrets) };
}
