import type { Exchange } from "../../app/core/evidence/exchange.ts";
import { maskedArguments } from "../../app/core/evidence/mask.ts";
import type { Tool } from "../../app/core/model.ts";
import { Reporter, type ReporterOptions } from "../../app/core/report/reporter.ts";
import { Masker } from "../../app/core/secrets/masker.ts";
import type { Source } from "../../app/core/sources/load.ts";
import { contractFor } from "../../app/core/verdict/contract.ts";
import { decodeReply } from "../../app/core/verdict/decode.ts";
import type { Judgement, JudgeOptions } from "../../app/core/verdict/model.ts";
import { judgeAllInTime } from "./judge.ts";

/** Judges calls that were made elsewhere into one report. */
export function exchangeJudge(source: Source, { formats, strict }: JudgeOptions & Pick<ReporterOptions, "strict">) {
  const masker = new Masker();
  const reporter = new Reporter(source, { masker, strict, uncalled: "No call of it was seen." });
  return {
    masker,
    reporter,
    judge(calls: { tool: Tool; exchange: Exchange }[]): Judgement[] {
      const replies = calls.map(({ tool, exchange }) => {
        const { head, text } = decodeReply(exchange.head, exchange.body);
        return { tool, exchange, head, text, contract: contractFor(source, { tool: tool.id }, head) };
      });
      const judgements = judgeAllInTime(replies, { formats });
      for (const [index, { tool, exchange, head, contract }] of replies.entries()) {
        const { body, guess } = exchange;
        const judgement = judgements[index] as Judgement;
        const argumentsText = maskedArguments(masker, exchange, source, tool);
        reporter.add({ toolId: tool.id, head, judgement, size: body.length, argumentsText, guess, contract });
      }
      return judgements;
    },
  };
}
