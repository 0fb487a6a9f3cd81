import { stringifyJson } from "../../json/text.ts";
import { load } from "../../sources/testing/load.ts";
import { contractFor } from "../contract.ts";
import { judgeReply } from "../judge.ts";

export async function judge(description, head, body, formats = "assert") {
  const source = await load(description);
  const contract = contractFor(source, { tool: source.catalog.tools[0].id }, head);
  return judgeReply(contract, head, typeof body === "string" ? body : stringifyJson(body), { formats });
}

export const toolWith = (outputSchema, protocolVersion = "2025-11-25") => ({
  protocolVersion,
  tools: [{ name: "probe", inputSchema: { type: "object" }, outputSchema }],
});

/** Judges a bare value, or its text, against an MCP output schema. */
export const judgeAgainst = (schema, value, formats?) => judge(toolWith(schema), { kind: "pasted" }, value, formats);

export const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === "error");
export const pointersOf = (judgement) => errorsOf(judgement).map(({ dataPointers }) => dataPointers);
export const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);
