// One tool's part in a sweep: what has been tried, and what is worth trying next.
import { canonicalJson } from "../json/equal.ts";
import type { Json, JsonObject } from "../json/value.ts";
import { listOf, quote } from "../text/phrases.ts";
import { type Candidate, candidatesOf, type Needs, needsOf } from "./fillings.ts";
import { holdsAddress, isSafetyCatch, soundsHarmful } from "./harm.ts";
import { argumentsOf, type Input } from "./inputs.ts";
import { GIVEN, LIKELY, MADE, PROVEN } from "./offers.ts";
import type { ToolPlan } from "./plan.ts";
import type { Filling } from "./records.ts";
import type { Records } from "./stock.ts";

/** In the order in which a sweep gets to them, so that a cap on requests cuts what matters least. */
export const STAGES = ["likely", "elsewhere", "option", "unlikely", "made", "another"] as const;
export type Stage = (typeof STAGES)[number];

/** Calls of one tool in each stage. `elsewhere` follows an empty reply, and `another` looks at one more record. */
const BUDGETS: Record<Stage, number> = { likely: 5, elsewhere: 4, option: 6, unlikely: 2, made: 1, another: 1 };

export type Move = Candidate & { stage: Stage; args: JsonObject };

export type Result = { standing: "full" | "empty" | "refused" | "denied" | "failed" | "lost"; size: number };

/** The first value of each option comes before the second of any. */
function variationsOf({ inputs, given }: ToolPlan): [Input, Json][] {
  const lists = inputs.flatMap((input) => {
    const { schema, listed, name, required } = input;
    const values = listed ?? (schema.type === "boolean" && !required ? [schema.default !== true] : []);
    if (given.has(input) || soundsHarmful(name) || isSafetyCatch(name)) return [];
    const safe = values.filter(
      (value) => value !== schema.default && !soundsHarmful(String(value)) && !holdsAddress(value),
    );
    return safe.slice(0, BUDGETS.option).map((value, turn) => ({ input, value, turn }));
  });
  // The order of a list changes nothing in what its items look like.
  const delay = ({ input, turn }: (typeof lists)[number]) =>
    turn + (/sort|order|direction/.test(input.plain) ? BUDGETS.option : 0);
  const isWorthIt = (each: (typeof lists)[number]) => delay(each) <= BUDGETS.option;
  return lists
    .filter(isWorthIt)
    .sort((a, b) => delay(a) - delay(b))
    .map(({ input, value }) => [input, value]);
}

export class Errand {
  readonly plan: ToolPlan;
  /** Tools with fewer parents go first, since they list the parents of the rest. */
  readonly depth: number;
  /** Whole or partial arguments that come before any guess. */
  readonly seeds: Filling[] = [];
  isBusy = false;
  readonly #tried = new Set<string>();
  readonly #spent: Record<Stage, number> = { likely: 0, elsewhere: 0, option: 0, unlikely: 0, made: 0, another: 0 };
  #needs?: Needs;
  readonly #variations: [Input, Json][];
  #best?: Result & { filling: Filling; wasKnown: boolean };
  #unknown?: Input[];
  #setbacks = 0;
  /** It was refused with values that work for other tools, so they are not what it lacks. */
  #wasProven = false;

  constructor(plan: ToolPlan) {
    this.plan = plan;
    this.#variations = variationsOf(plan);
    this.depth = Math.min(plan.inputs.filter(({ required }) => required).length, 7);
  }

  /** A tool that had to be allowed may act with each call, so it gets as few as can be. */
  get acts(): boolean {
    return this.plan.role === "call" && this.plan.reason !== undefined;
  }

  get isReached(): boolean {
    return this.#best !== undefined;
  }

  /** Its next move is of this stage or a later one. Finding the move itself takes a look at every record. */
  get earliestStage(): Stage {
    const best = this.#best;
    if (!best) return this.#spent.likely < BUDGETS.likely ? "likely" : "unlikely";
    if (best.standing === "empty" || !best.wasKnown) return "elsewhere";
    return this.#spent.option < BUDGETS.option && this.#variations.length > this.#spent.option ? "option" : "another";
  }

  /** Whether new records could change what it does next. */
  get wantsRecords(): boolean {
    return !this.#best || this.earliestStage === "elsewhere";
  }

  nextMove(stock: Records): Move | undefined {
    const { role, tool } = this.plan;
    const best = this.#best;
    if (this.#setbacks >= 2 || (this.acts && (best || this.#setbacks > 0 || this.#tried.size >= 3))) return undefined;
    const hasRoom = (stage: Stage) => this.#spent[stage] < BUDGETS[stage];
    if (!best) {
      const stageOf = ({ score }: Candidate): Stage =>
        score >= LIKELY ? "likely" : score >= MADE + 1 ? "unlikely" : "made";
      return this.#untried(stock, stageOf, (candidate) => hasRoom(stageOf(candidate)));
    }
    const isLikely = ({ score }: Candidate) => score >= LIKELY;
    const isWanting = best.standing === "empty" || !best.wasKnown;
    const elsewhere = isWanting && hasRoom("elsewhere") && this.#untried(stock, () => "elsewhere", isLikely);
    if (elsewhere) return elsewhere;
    const hasSchema = tool.outputs.some(({ schema, itemSchema }) => (schema ?? itemSchema) !== undefined);
    if (role === "supply" || !hasSchema) return undefined;
    const option = hasRoom("option") && this.#nextOption(best.filling);
    if (option) return option;
    return !isWanting && hasRoom("another") ? this.#untried(stock, () => "another", isLikely) : undefined;
  }

  begin(move: Move): void {
    this.isBusy = true;
    this.#tried.add(canonicalJson(move.args));
    this.#spent[move.stage] += 1;
  }

  /** For a move that was never sent. */
  takeBack(move: Move): void {
    this.isBusy = false;
    this.#tried.delete(canonicalJson(move.args));
    this.#spent[move.stage] -= 1;
  }

  end({ filling, unknown, stage, score }: Move, result: Result): void {
    this.isBusy = false;
    const { standing, size } = result;
    this.#wasProven ||= score >= PROVEN && score < GIVEN;
    if (standing === "denied" || standing === "failed") this.#setbacks += 1;
    if (standing === "lost") this.#setbacks += 2;
    if (unknown.length < (this.#unknown?.length ?? Infinity)) this.#unknown = unknown;
    if (standing !== "full" && standing !== "empty") return;
    const isBetter =
      !this.#best ||
      (standing === "full" && (this.#best.standing === "empty" || (stage !== "option" && size > this.#best.size)));
    if (isBetter) this.#best = { ...result, filling, wasKnown: unknown.length === 0 };
  }

  /** What the user could give so that it is reached. */
  lack(stock: Records): { reason?: string; missing?: string[] } {
    const { inputs, pinned } = this.plan;
    const open = inputs.filter((input) => input.required && !input.listed && !pinned.has(input));
    if (this.#tried.size === 0 || this.#setbacks >= 2 || open.length === 0 || this.#wasProven) return {};
    const unknown = this.#unknown?.length ? this.#unknown : undefined;
    const missing = (
      unknown?.toSorted((a, b) => inputs.indexOf(a) - inputs.indexOf(b)) ??
      (open.at(-1)?.collection === undefined ? open : open.slice(-1))
    ).map(({ name }) => name);
    const names = listOf(missing.map(quote), "and");
    const lister = unknown?.length === 1 && stock.listerOf(unknown[0] as Input);
    if (lister) return { missing, reason: `No reply gave a value for ${names}: ${lister} lists none.` };
    return {
      missing,
      reason: unknown ? `No reply gave a value for ${names}.` : `No value that replies gave for ${names} was accepted.`,
    };
  }

  #untried(
    stock: Records,
    stageOf: (each: Candidate) => Stage,
    isWanted: (each: Candidate) => boolean,
  ): Move | undefined {
    const { inputs, given, pinned } = this.plan;
    this.#needs ??= needsOf(
      inputs.filter(({ required }) => required),
      given,
      pinned,
    );
    const optional = [...given].flatMap(([input, [value]]): [Input, Json][] =>
      input.required ? [] : [[input, value as Json]],
    );
    const candidates = candidatesOf(this.#needs, stock);
    const seeded = this.seeds.map((seed): Candidate => {
      const filling = new Map([...(candidates[0]?.filling ?? []), ...seed]);
      for (const input of pinned) filling.set(input, given.get(input)?.[0] as Json);
      return { filling, score: LIKELY, unknown: candidates[0]?.unknown.filter((input) => !seed.has(input)) ?? [] };
    });
    for (const candidate of [...seeded, ...candidates]) {
      if (!isWanted(candidate)) continue;
      const filling = new Map([...candidate.filling, ...optional]);
      const args = argumentsOf(filling);
      if (!this.#tried.has(canonicalJson(args))) return { ...candidate, filling, args, stage: stageOf(candidate) };
    }
    return undefined;
  }

  #nextOption(base: Filling): Move | undefined {
    for (const variation of this.#variations) {
      const filling = new Map([...base, variation]);
      const args = argumentsOf(filling);
      if (!this.#tried.has(canonicalJson(args))) return { filling, args, stage: "option", score: LIKELY, unknown: [] };
    }
    return undefined;
  }
}
