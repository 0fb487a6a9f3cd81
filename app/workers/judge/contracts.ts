import { parseJson } from "../../core/json/text.ts";
import type { Contract } from "../../core/verdict/model.ts";

const MOST_KEPT = 4;
const kept = new Map<string, Contract>();

/** The same text gives the same object, so that its validator is compiled once however often the user types. */
export function readContract(text: string): Contract {
  const contract = kept.get(text) ?? (parseJson(text) as unknown as Contract);
  kept.delete(text);
  kept.set(text, contract);
  for (const oldest of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(oldest);
  return contract;
}
