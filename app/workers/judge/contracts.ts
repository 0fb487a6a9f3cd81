import { parseJson } from "../../core/json/text.ts";
import type { Contract } from "../../core/verdict/model.ts";

const MOST_CACHED = 4;
const cached = new Map<string, Contract>();

/** The same text gives the same object, so that its validator is compiled once however often the user types. */
export function readContract(text: string): Contract {
  const contract = cached.get(text) ?? (parseJson(text) as unknown as Contract);
  cached.delete(text);
  cached.set(text, contract);
  for (const oldest of [...cached.keys()].slice(0, -MOST_CACHED)) cached.delete(oldest);
  return contract;
}
