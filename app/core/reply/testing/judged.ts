import { stringifyJson } from "../../json/text.ts";
import type { Json } from "../../json/value.ts";
import { bundleOf, viewOfSchema } from "../../schema/standalone.ts";
import { judgeReply } from "../../verdict/judge.ts";
import type { Contract, ReplyHead } from "../../verdict/model.ts";
import { ReplyView } from "../reply-view.ts";

/** Judges text, or a value, against a bare schema. */
export function judged(schema: Json, reply: Json, more: Partial<Contract> = {}, head: ReplyHead = { kind: "pasted" }) {
  const text = typeof reply === "string" ? reply : stringifyJson(reply);
  const contract: Contract = { kind: "schema", schema: bundleOf(viewOfSchema(schema)), findings: [], ...more };
  const judgement = judgeReply(contract, head, text, { formats: "assert" });
  return { text, contract, head, judgement, view: new ReplyView(text, judgement, contract, { formats: "assert" }) };
}

/** The visible rows, one to a line. */
export const printed = (view: ReplyView, faultsOnly = false, start = 0, end = 100): string[] =>
  view.rows(faultsOnly, start, end).rows.map(({ depth, name, text, branch, marks, faultsInside, description }) => {
    const notes = [
      branch && `<${branch}>`,
      ...marks.map(({ label }) => `! ${label}`),
      faultsInside && `(${faultsInside} inside)`,
    ];
    return "  ".repeat(depth) + [name, text, ...notes, description && `// ${description}`].filter(Boolean).join(" ");
  });
