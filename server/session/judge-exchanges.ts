import type { Exchange } from "../../app/core/evidence/exchange.ts";
import { maskedArguments } from "../../app/core/evidence/mask.ts";
import type { Tool } from "../../app/core/model.ts";
import { Reporter, type ReporterOptions } from "../../app/core/report/reporter.ts";
import { Masker } from "../../app/core/secrets/masker.ts";
import type { Source } from "../../app/core/sources/load.ts";
import { contractFor } from "../../app/core/verdict/contract.ts";
import { decodeReply } from "../../app/core/verdict/decode.ts";
import type { Judgement, JudgeOptions } from "../../app/core/verdict/model.ts";
import { judgeInTime } from "./judge.ts";

/** Judges calls that were made elsewhere, one at a time, into one report. */
export function exchangeJudge(source: Source, { formats, strict }: JudgeOptions & Pick<ReporterOptions, "strict">) {
  const masker = new Masker();
  const reporter = new Reporter(source, { masker, strict, uncalled: "No call of it was seen." });
  return {
    masker,
    reporter,
    judge(tool: Tool, exchange: Exchange): Judgement {
      const { body, guess } = exchange;
      const { head, text } = decodeReply(exchange.head, body);
      const contract = contractFor(source, { tool: tool.id }, head);
      const judgement = judgeInTime(contract, head, text, { formats });
      const argumentsText = maskedArguments(masker, exchange, source, tool);
      reporter.add({ toolId: tool.id, head, judgement, size: body.length, argumentsText, guess, contract });
      return judgement;
    },
  };
}
