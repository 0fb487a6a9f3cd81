// Which tools a sweep calls, and why it leaves each of the others alone.
import { cached } from "../cached.ts";
import { type Json, own } from "../json/value.ts";
import type { Tool } from "../model.ts";
import { Problem } from "../problem.ts";
import { isSecretName } from "../secrets/classify.ts";
import type { Source } from "../sources/source.ts";
import { didYouMean } from "../text/nearest.ts";
import { listOf, quote } from "../text/phrases.ts";
import { asksForAddress, harmOfTool, soundsHarmful } from "./harm.ts";
import { type Input, inputsOf, typedValue } from "./inputs.ts";
import type { PlannedTool, SweepChoices } from "./model.ts";
import { schemaOffers } from "./offers.ts";
import { suppliersOf } from "./suppliers.ts";

export type ToolPlan = PlannedTool & {
  tool: Tool;
  inputs: Input[];
  given: Map<Input, Json[]>;
  /** Inputs that take no value but the user's. */
  pinned: Set<Input>;
};

function matcherOf(pattern: string): (tool: Tool) => boolean {
  const source = pattern
    .replace(/[.+^${}()|[\]\\]/g, "\\$&")
    .replace(/\*+/g, ".*")
    .replaceAll("?", ".");
  const glob = new RegExp(`^${source}$`, "is");
  return (tool) =>
    [tool.id, tool.group, ...(tool.kind === "http" ? [tool.route, tool.path] : [])].some(
      (name) => name && glob.test(name),
    );
}

/** A pattern that matches nothing is a slip, and a slip in `--skip` would call what the user meant to spare. */
function anyOf(option: string, patterns: string[] = [], tools: Tool[]): (tool: Tool) => boolean {
  const matchers = patterns.map(matcherOf);
  const idle = patterns.find((_, index) => !tools.some(matchers[index] as (tool: Tool) => boolean));
  if (idle === undefined) return (tool) => matchers.some((matches) => matches(tool));
  throw new Problem(
    `${option} ${quote(idle)} matches no tool's id, route or tag.${didYouMean(
      idle,
      tools.map(({ id }) => id),
    )}`,
  );
}

/** What keeps an input from being filled without the user. */
function lackOf(input: Input): string | undefined {
  const { name, schema, listed } = input;
  if (listed) return listed.every((value) => soundsHarmful(String(value))) ? "a choice of action" : undefined;
  if (schema.type === "boolean" || schema.type === "integer" || schema.type === "number") return undefined;
  if (asksForAddress(name, schema) || schemaOffers(input).length === 0) return "a URL or host";
  return isSecretName(name) || schema.format === "password" ? "a secret" : undefined;
}

export function planSweep(source: Source, choices: SweepChoices): ToolPlan[] {
  const tools: Tool[] = source.catalog.tools;
  const [isOnly, isSkipped, isAllowed] = (["only", "skip", "allow"] as const).map((key) =>
    anyOf(`--${key}`, choices[key], tools),
  );
  const texts = new Map<string, string[]>();
  for (const [name, text] of choices.values ?? []) cached(texts, name, () => []).push(text);
  const unused = new Set(texts.keys());

  function planOf(tool: Tool): ToolPlan {
    const plan: ToolPlan = { id: tool.id, role: "skip", tool, inputs: [], given: new Map(), pinned: new Set() };
    const tick = own(choices.ticks, tool.id);
    const harm = harmOfTool(tool);
    if (tool.kind === "http" && !tool.route)
      return { ...plan, reason: "A webhook cannot be called.", isImpossible: true };
    if (tick === false || (!tick && isSkipped?.(tool)))
      return { ...plan, reason: harm ?? "You chose to skip it.", isUnticked: !harm };
    if (harm && !tick && !isAllowed?.(tool)) return { ...plan, reason: harm };

    plan.inputs = inputsOf(source, tool);
    for (const input of plan.inputs) {
      const name = [`${tool.id}.${input.name}`, input.name, input.path.join(".")].find((each) => texts.has(each));
      if (name === undefined) continue;
      unused.delete(name);
      const isForAll = name === input.name && input.isBare;
      // An `id` given for all tools is right for few of them.
      if (isForAll && !input.required) continue;
      plan.given.set(
        input,
        (texts.get(name) ?? []).map((text) => typedValue(input, text)),
      );
      if (!isForAll) plan.pinned.add(input);
    }
    const isSeeded = choices.seeds?.some(({ toolId }) => toolId === tool.id);
    const lacking = plan.inputs.filter((input) => input.required && !plan.given.has(input) && lackOf(input));
    const [first] = lacking;
    if (!first || isSeeded) return { ...plan, role: "call", reason: harm };
    const missing = lacking.map(({ name }) => name);
    return {
      ...plan,
      missing,
      reason: `It needs ${lackOf(first)} as ${listOf(missing.map(quote), "and")}, which only you can give.`,
    };
  }

  const plans = tools.map(planOf);
  const [idle] = unused;
  if (idle !== undefined && !choices.ticks) {
    const names = plans.flatMap(({ inputs }) => inputs.map(({ name }) => name));
    throw new Problem(
      `--value names ${quote(idle)}, which no tool of this sweep takes.${didYouMean(idle, new Set(names))}`,
    );
  }
  if (!choices.only?.length) return plans;
  const callable = plans.filter(({ role }) => role === "call");
  const suppliers = suppliersOf(
    source,
    callable.filter(({ tool }) => isOnly?.(tool)),
    callable.filter(({ reason }) => !reason),
  );
  return plans.map((plan) => {
    if (isOnly?.(plan.tool)) return plan;
    return suppliers.has(plan)
      ? { ...plan, role: "supply", reason: "It is outside --only, and called only for ids." }
      : { ...plan, role: "skip", reason: "It is outside --only." };
  });
}

export const shownPlan = ({ tool: _, inputs, given, pinned, ...shown }: ToolPlan): PlannedTool => shown;
