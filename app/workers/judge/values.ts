// Verdicts on values that nobody will browse.
import { parseJson } from "../../core/json/text.ts";
import { viewOfSchema } from "../../core/schema/standalone.ts";
import { decodeReplyBlob } from "../../core/verdict/decode.ts";
import { judgeReply, judgeValue, verdictOf } from "../../core/verdict/judge.ts";
import type { JudgeOptions, ReplyHead, Verdict } from "../../core/verdict/model.ts";
import { readContract } from "./contracts.ts";

export async function judgeBody(
  contract: string,
  head: ReplyHead,
  body: Blob,
  options: JudgeOptions,
): Promise<Verdict> {
  const reply = await decodeReplyBlob(head, body);
  return verdictOf(judgeReply(readContract(contract), reply.head, reply.text, options));
}

export function judgeBySchema(schemaText: string, text: string, options: JudgeOptions): Verdict {
  return verdictOf(judgeValue(viewOfSchema(parseJson(schemaText)), parseJson(text), options));
}
