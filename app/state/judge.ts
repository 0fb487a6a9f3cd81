import type { SchemaSelector } from "../core/schema/model.ts";
import type { ReplyHead, Verdict } from "../core/verdict/model.ts";

/** What a reply answers: a tool by its id, or a named schema. */
export type Target = { tool: string } | { name: string };

/** A reply and what it answers. The same `id` always means the same bytes. */
export type Reply = { id: string; sourceId: string; target: Target; head: ReplyHead; body: Blob };

const notJudged: Verdict = { outcome: "unchecked", reason: "The reply was not judged.", findings: [] };

/** Never rejects: a time-out or a crash gives `unchecked` with the reason. */
export async function judgeRun(_reply: Reply): Promise<Verdict> {
  return notJudged;
}

/** Holds JSON text to one schema of a source. Never rejects. */
export async function checkArguments(_sourceId: string, _selector: SchemaSelector, _text: string): Promise<Verdict> {
  return notJudged;
}

/** Holds JSON text to a bare JSON Schema, itself given as text. Never rejects. */
export async function checkAgainst(_schemaText: string, _text: string): Promise<Verdict> {
  return notJudged;
}
