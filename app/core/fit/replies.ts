// One reading of the evidence against one version of the source.
import type { Exchange } from "../evidence/exchange.ts";
import type { Tool } from "../model.ts";
import { isRefusal } from "../report/standing.ts";
import type { Source } from "../sources/source.ts";
import { contractFor } from "../verdict/contract.ts";
import { decodeReply } from "../verdict/decode.ts";
import { judgeReply } from "../verdict/judge.ts";
import type { Matcher, MatchOptions } from "../verdict/matcher.ts";
import type { Contract, Judgement, JudgeOptions } from "../verdict/model.ts";
import type { Tally } from "./model.ts";

/** A reply of a tool, or a value of a named schema. */
export type Reply = ({ tool: Pick<Tool, "id"> } | { name: string }) & { exchange: Omit<Exchange, "time"> };

/** It is read once for each round, and must give the same replies each time. */
export type Replies = AsyncIterable<Reply> | Iterable<Reply>;

export type Judged = {
  reply: Reply;
  toolId?: string;
  text: string;
  contract: Contract;
  judgement: Judgement;
  /** Set when a schema refused the reply's value. */
  matcher?: Matcher;
};

/** Runs synchronous work on so many bytes, and throws if it runs away. */
export type Guard = (work: () => void, bytes: number) => void;

const BATCH = { replies: 256, bytes: 2 ** 20 };

export function judge(source: Source, reply: Reply, options: JudgeOptions): Judged {
  const { head, text } = decodeReply(reply.exchange.head, reply.exchange.body);
  const target = "tool" in reply ? { tool: reply.tool.id } : { name: reply.name };
  const contract = contractFor(source, target, head);
  const refusals = new Map<unknown, Matcher>();
  const listening: MatchOptions = {
    ...options,
    withoutRemarks: true,
    onRefusal: (matcher, value) => refusals.has(value) || refusals.set(value, matcher),
  };
  const judgement = judgeReply(contract, head, text, listening);
  return { reply, toolId: target.tool, text, contract, judgement, matcher: refusals.get(judgement.value) };
}

/** A sweep's guess that was refused, or that brought the server down, shows nothing about a schema. */
const isBadGuess = ({ reply: { exchange }, judgement }: Judged) =>
  exchange.guess &&
  (isRefusal(exchange.head, judgement) || (exchange.head.kind === "http" && exchange.head.status >= 500));

/** Judges every reply, and tells `listen` of each that counts. Only a batch is held at a time. */
export async function judgeAll(
  source: Source,
  { replies, options, guard = (work) => work() }: { replies: Replies; options: JudgeOptions; guard?: Guard },
  listen: (judged: Judged) => void,
): Promise<Tally> {
  const tally = { valid: 0, invalid: 0, unchecked: 0 };
  const invalidTools = new Set<string | undefined>();
  let [batch, bytes]: [Reply[], number] = [[], 0];
  const judgeBatch = () => {
    for (const reply of batch) {
      const judged = judge(source, reply, options);
      const { outcome } = judged.judgement;
      if (outcome === "failed" || outcome === "tool-error" || isBadGuess(judged)) continue;
      tally[outcome] += 1;
      if (outcome === "invalid") invalidTools.add(judged.toolId);
      listen(judged);
    }
  };
  for await (const reply of replies) {
    batch.push(reply);
    bytes += reply.exchange.body.length;
    if (batch.length < BATCH.replies && bytes < BATCH.bytes) continue;
    guard(judgeBatch, bytes);
    [batch, bytes] = [[], 0];
  }
  guard(judgeBatch, bytes);
  return { ...tally, invalidTools: invalidTools.size };
}
