import { Problem } from "../problem.ts";
import { listOf } from "../text/phrases.ts";
import { DEMO_NAMES, type SourceRequest } from "./origin.ts";

/** The request for a word such as `demo:api`. */
export function demoNamed(word: string): SourceRequest {
  const demo = DEMO_NAMES.find((name) => word === `demo:${name}`);
  if (demo) return { kind: "demo", demo };
  const words = DEMO_NAMES.map((name) => `demo:${name}`);
  throw new Problem(`The demos are ${listOf(words, "and")}.`);
}
