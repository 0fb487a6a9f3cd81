import { describe, expect, it } from "vitest";
import { contractFor } from "../verdict/contract.ts";
import { judgeReply } from "../verdict/judge.ts";
import type { JudgeOptions } from "../verdict/model.ts";
import { withClientNotes } from "./client-notes.ts";
import { CLIENTS } from "./portability/clients.ts";
import type { Sdk } from "./sdk-validators.ts";
import { type Fate, fateIn } from "./testing/sdk-clients.ts";
import { objectWith, sourceFrom, toolWith } from "./testing/sources.ts";

async function judge(
  tool: object,
  result: object,
  protocol = "2025-11-25",
  options: JudgeOptions = { formats: "assert" },
) {
  const head = { kind: "mcp", protocol } as const;
  const contract = contractFor(await sourceFrom({ protocolVersion: protocol, tools: [tool] }), { tool: "probe" }, head);
  const text = JSON.stringify({ jsonrpc: "2.0", id: 1, result });
  const judgement = withClientNotes(judgeReply(contract, head, text, options), contract, head, options);
  return { ...judgement, notes: judgement.findings.filter(({ rule }) => rule === "sdk-client") };
}

const returning = (schema: unknown, more?: object) => toolWith({ outputSchema: objectWith({ a: schema }, more) });
const giving = (a: unknown) => ({ content: [], structuredContent: { a } });
const PAIR = { type: "array", prefixItems: [{ type: "number" }, { type: "string" }] };
const DRAFT_07 = { $schema: "http://json-schema.org/draft-07/schema#" };

const CASES: [string, { name: string }, object, outcome: string, notes: number][] = [
  ["a plain valid reply", returning({ type: "string" }), giving("x"), "valid", 0],
  ["a plain invalid reply", returning({ type: "string" }), giving(1), "invalid", 0],
  ["a closed tuple", returning({ ...PAIR, items: false }), giving([1, "x"]), "valid", 1],
  ["a wrong tuple", returning(PAIR), giving(["x", 1]), "invalid", 1],
  ["null under nullable", returning({ type: "string", nullable: true }), giving(null), "invalid", 1],
  ["nullable without a type", returning({ nullable: true }), giving(1), "valid", 2],
  ["a needless escape", returning({ type: "string", pattern: "^a\\:b$" }), giving("a:b"), "valid", 2],
  ["a decimal multiple", returning({ type: "number", multipleOf: 0.01 }), giving(19.99), "valid", 1],
  ["a format of OpenAPI", returning({ type: "integer", format: "int32" }), giving(2 ** 40), "valid", 1],
  ["an unevaluated property", returning({ unevaluatedProperties: false }), giving({ b: 1 }), "invalid", 1],
  ["a dependent field", returning({ dependentRequired: { b: ["c"] } }), giving({ b: 1 }), "invalid", 1],
  ["draft-04", returning({}, { $schema: "http://json-schema.org/draft-04/schema#" }), giving(1), "valid", 1],
  ["draft-07", returning({ type: "number" }, DRAFT_07), giving(1), "valid", 0],
  [
    "a keyword beside a draft-07 reference",
    returning({ $ref: "#/definitions/n", maximum: 1 }, { ...DRAFT_07, definitions: { n: {} } }),
    giving(2),
    "valid",
    1,
  ],
  ["a boolean property", returning(true), giving(1), "valid", 1],
  ["no type at the root", toolWith({ outputSchema: { properties: {} } }), giving(1), "valid", 1],
  ["no content", returning({}), { structuredContent: {} }, "invalid", 1],
  ["an error of its own shape", returning({ type: "string" }), { ...giving(1), isError: true }, "tool-error", 1],
  ["an error that fits", returning({ type: "string" }), { ...giving("x"), isError: true }, "tool-error", 0],
];

/** What the verdict and its notes tell the user to expect of an SDK. */
function promised(sdk: Sdk, outcome: string, notes: { message: string }[]): Fate {
  const note = notes.find(({ message }) => message.includes(CLIENTS[sdk]))?.message;
  if (note === undefined) return outcome === "invalid" ? "call fails" : "passes";
  if (note.includes("would accept")) return "passes";
  return note.includes("whole tool list") ? "list fails" : "call fails";
}

describe.each(["sdk-ts1", "sdk-ts2"] as const)("the notes are true of the real %s", (sdk) => {
  it.each(CASES)("for %s", async (_, tool, result, outcome, count) => {
    const judgement = await judge(tool, result);
    expect([judgement.outcome, judgement.notes.length]).toEqual([outcome, count]);
    expect(judgement.notes.filter(({ severity }) => severity !== "info")).toEqual([]);
    expect(judgement.faults.map(({ finding }) => finding)).toEqual(judgement.findings);
    expect(promised(sdk, outcome, judgement.notes)).toBe(await fateIn(sdk, tool, result));
  });
});

it("says who checks formats, whichever way the switch is set", async () => {
  const [tool, result] = [returning({ type: "string", format: "date-time" }), giving("2026-01-01T10:00:00")];
  expect((await judge(tool, result)).notes).toMatchObject([
    { message: expect.stringContaining("Python SDK would not notice") },
  ]);
  const ignoring = await judge(tool, result, "2025-11-25", { formats: "ignore" });
  expect(promised("sdk-ts2", ignoring.outcome, ignoring.notes)).toBe("call fails");
  expect(await fateIn("sdk-ts2", tool, result)).toBe("call fails");
});

it("says nothing of version 1 for a revision that it cannot speak", async () => {
  const result = { ...giving([1, "x"]), resultType: "complete" };
  expect(await judge(returning({ ...PAIR, items: false }), result, "2026-07-28")).toMatchObject({
    outcome: "valid",
    notes: [],
  });
});
