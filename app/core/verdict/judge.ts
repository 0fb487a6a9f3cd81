import type { Json } from "../json/value.ts";
import type { Finding } from "../model.ts";
import type { SchemaView } from "../schema/model.ts";
import { isMasked } from "../secrets/mask.ts";
import { withoutByteOrderMark } from "../text/document.ts";
import { type Assessment, assessValue, readJson } from "./assessment.ts";
import { assessBody } from "./body.ts";
import { withHeadHint } from "./causes/heads.ts";
import { checkValue } from "./check-value.ts";
import { encodingFaults } from "./encoding.ts";
import { faultOf, isError } from "./fault.ts";
import { assessHttpReply } from "./http-reply.ts";
import type { MatchOptions } from "./matcher.ts";
import { assessMcpReply } from "./mcp-reply.ts";
import type { Contract, Judgement, JudgeOptions, ReplyHead, Verdict } from "./model.ts";

const SEVERITIES = ["error", "warning", "info"];

const MASKED: Finding = {
  rule: "masked-value",
  severity: "info",
  message: "Secrets in this reply are masked. They were not checked, and the rest decides the verdict.",
};

/** Sums an assessment up. What was not checked is never `valid`. */
function conclude({ faults: found, unchecked, noSchema, toolError, value, envelope }: Assessment): Judgement {
  const faults = found.toSorted(
    (a, b) => SEVERITIES.indexOf(a.finding.severity) - SEVERITIES.indexOf(b.finding.severity),
  );
  const rest = { findings: faults.map(({ finding }) => finding), faults, value, envelope };
  if (toolError !== undefined) return { outcome: "tool-error", reason: toolError, ...rest };
  if (faults.some(isError)) return { outcome: "invalid", ...rest };
  return unchecked === undefined
    ? { outcome: "valid", ...rest }
    : { outcome: "unchecked", reason: unchecked, noSchema, ...rest };
}

function assess(contract: Contract, head: ReplyHead, text: string, options: JudgeOptions): Assessment {
  if (contract.kind === "mcp") return assessMcpReply(contract, head, text, options);
  if (contract.kind === "http") return assessHttpReply(contract, head, text, options);
  if (head.kind === "mtp" && head.exitCode !== 0) {
    const ending = head.signal
      ? `The program was ended by ${head.signal}`
      : `The program exited with code ${head.exitCode}`;
    const words = (head.stderr.trim() || text.trim()).slice(-2000);
    return { faults: [], toolError: words ? `${ending}: ${words}` : `${ending}.` };
  }
  if (contract.kind === "mtp") return assessBody(contract, contract.mediaType, text, options);
  const read = readJson(text);
  return "value" in read ? assessValue(contract, read.value, options) : read;
}

export function judgeReply(contract: Contract, head: ReplyHead, text: string, options: JudgeOptions): Judgement {
  const onWire = (head.findings ?? []).map((finding) => faultOf(finding));
  if (head.kind === "failed") {
    return {
      ...conclude({ faults: onWire }),
      outcome: "failed",
      reason: head.findings?.[0]?.message ?? "No reply arrived.",
    };
  }
  // What is pasted may come from a bug report or a recording.
  const isMaskedBody = (head.masked || head.kind === "pasted") && isMasked(text);
  const masked = isMaskedBody || head.masked;
  const assessment = assess(contract, head, withoutByteOrderMark(text), { ...options, masked });
  if (head.notEncodedAs) onWire.push(...encodingFaults(head, text, assessment));
  if (isMaskedBody && contract.schema) onWire.push(faultOf(MASKED));
  return conclude({
    ...assessment,
    faults: [
      ...contract.findings.map((finding) => faultOf(withHeadHint(finding, contract, head, text))),
      ...assessment.faults,
      ...onWire,
    ],
  });
}

export const judgeValue = (view: SchemaView, value: Json, options: MatchOptions): Judgement =>
  conclude({ ...checkValue(view, value, options), value });

export const verdictOf = ({ outcome, reason, noSchema, findings }: Verdict): Verdict => ({
  outcome,
  reason,
  noSchema,
  findings,
});
