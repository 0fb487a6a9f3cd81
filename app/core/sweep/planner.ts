// What to call next, given the replies so far. Told the same replies in the same order, it asks for the same calls.
import { childPointer, valueAt } from "../json/pointer.ts";
import { tryParseJson } from "../json/text.ts";
import { isObject, type Json, type JsonObject } from "../json/value.ts";
import type { Tool } from "../model.ts";
import { viewOf } from "../sources/select.ts";
import type { Source } from "../sources/source.ts";
import { Errand, type Move, type Result, STAGES, type Stage } from "./errand.ts";
import { routeShape, toolNouns } from "./inputs.ts";
import { linkedValues, linksOf } from "./links.ts";
import type { SweepChoices } from "./model.ts";
import { fitted } from "./offers.ts";
import { pathsIn } from "./paths.ts";
import type { ToolPlan } from "./plan.ts";
import { type Filling, isEmpty, isUsable, recordsIn } from "./records.ts";
import { lookupsOf, Stock } from "./stock.ts";

export type Step = { tool: Tool; args: JsonObject; isSupply: boolean; acts: boolean; errand: Errand; move: Move };

/** A reply with its secrets masked. `text` is an MCP result's or a program's plain text. */
export type Answer = {
  standing: "success" | "refused" | "denied" | "failed" | "lost";
  size: number;
  value?: Json;
  text?: string;
};

const DEPTHS = 8;
const MOST_SEEDS = 3;
const FIRST_GUESSING = STAGES.indexOf("option") * DEPTHS;

/** Allowed writes have a stage of their own after all the reads, whose records they may change or delete. */
const levelOf = ({ depth, plan }: Errand, stage: Stage) =>
  (plan.tool.changesThings ? STAGES.length : STAGES.indexOf(stage)) * DEPTHS + depth;

/** First in, first out, in constant time. */
class Queue {
  #items: Errand[] = [];
  #next = 0;

  push(errand: Errand): void {
    this.#items.push(errand);
  }

  shift(): Errand | undefined {
    if (this.#next < this.#items.length) return this.#items[this.#next++];
    if (this.#next > 0) [this.#items, this.#next] = [[], 0];
    return undefined;
  }
}

export class Planner {
  readonly #source: Source;
  readonly #errands = new Map<string, Errand>();
  readonly #byPlace = new Map<string, Errand>();
  readonly #stock = new Stock<Errand>((errand) => errand.wantsRecords && this.#queue(errand));
  /** One for each stage and depth. An errand waits at the earliest level that its move could have. */
  readonly #queues = Array.from({ length: (STAGES.length + 1) * DEPTHS }, () => new Queue());
  readonly #levels = new Map<Errand, { level: number; move?: Move }>();
  readonly #underWay = new Map<Step, number>();
  #unreached = 0;

  constructor(source: Source, plans: ToolPlan[], seeds: SweepChoices["seeds"] = []) {
    this.#source = source;
    for (const plan of plans) if (plan.role !== "skip") this.start(plan);
    for (const { toolId, args } of seeds) {
      const errand = this.#errands.get(toolId);
      const values = errand?.plan.inputs.map(
        (input) => [input, valueAt(args, childPointer("", ...input.path))] as const,
      );
      errand?.seeds.push(new Map(values?.filter(([, value]) => value !== undefined)) as Filling);
    }
  }

  /** Starts a tool afresh, as when the user has given a value for it. */
  start(plan: ToolPlan): void {
    const errand = new Errand(plan);
    const before = this.#errands.get(plan.id);
    this.#errands.set(plan.id, errand);
    this.#byPlace.set(plan.tool.at, errand);
    if (plan.role === "call" && (!before || before.isReached)) this.#unreached += 1;
    const open = plan.inputs.filter((input) => input.required && !plan.pinned.has(input));
    for (const { key } of open.flatMap(lookupsOf)) this.#stock.subscribe(key, errand);
    this.#queue(errand);
  }

  /** For a step that was not sent, since the sweep stopped. It comes again if the sweep goes on. */
  takeBack(step: Step): void {
    this.#underWay.delete(step);
    step.errand.takeBack(step.move);
    this.#queue(step.errand);
  }

  /** Nothing means: wait for a call that is under way or, with none, the sweep is over. */
  next(): Step | undefined {
    for (const [level, queue] of this.#queues.entries()) {
      // A guess waits for the replies that could make it needless.
      const isEarly = (other: number) => other < Math.floor(level / DEPTHS) * DEPTHS;
      if (level >= FIRST_GUESSING && [...this.#underWay.values()].some(isEarly)) return undefined;
      for (let errand = queue.shift(); errand; errand = queue.shift()) {
        const queued = this.#levels.get(errand);
        if (queued?.level !== level) continue;
        this.#levels.delete(errand);
        if (this.#errands.get(errand.plan.id) !== errand) continue;
        const isSupply = errand.plan.role === "supply";
        const move =
          errand.isBusy || (isSupply && this.#unreached === 0)
            ? undefined
            : (queued.move ?? errand.nextMove(this.#stock));
        if (!move) continue;
        const own = levelOf(errand, move.stage);
        if (own > level) {
          this.#queue(errand, own, move);
          continue;
        }
        errand.begin(move);
        const step = { tool: errand.plan.tool, args: move.args, isSupply, acts: errand.acts, errand, move };
        this.#underWay.set(step, own);
        return step;
      }
    }
    return undefined;
  }

  learn(step: Step, answer: Answer): void {
    const { errand, move, isSupply } = step;
    const value = answer.value ?? tryParseJson(answer.text ?? "");
    const standing: Result["standing"] =
      answer.standing === "success" ? (isEmpty(value) ? "empty" : "full") : answer.standing;
    const wasReached = errand.isReached;
    this.#underWay.delete(step);
    errand.end(move, { standing, size: answer.size });
    if (!isSupply && !wasReached && errand.isReached) this.#unreached -= 1;
    if (answer.standing === "success" && step.tool.kind === "http")
      this.#stock.addLister(routeShape(step.tool.path), step.tool.id);
    if (standing === "full") this.#harvest(step, value, answer.text);
    this.#queue(errand);
  }

  /** Why a tool has had no success. */
  lackOf(toolId: string): ReturnType<Errand["lack"]> {
    return this.#errands.get(toolId)?.lack(this.#stock) ?? {};
  }

  #queue(errand: Errand, level = levelOf(errand, errand.earliestStage), move?: Move): void {
    if ((this.#levels.get(errand)?.level ?? Infinity) <= level) return;
    this.#levels.set(errand, { level, move });
    this.#queues[level]?.push(errand);
  }

  #harvest({ tool, move, args }: Step, value: Json | undefined, text: string | undefined): void {
    const { filling, unknown } = move;
    const [stock, nouns] = [this.#stock, toolNouns(tool)];
    stock.addProven(filling, (input) => unknown.includes(input));
    if (text !== undefined && /list|dir|folder|tree|search|find|root/i.test(tool.id))
      stock.addRecords(
        recordsIn(pathsIn(text, filling), undefined, ["path", "fil", "directory"], new Map()),
        undefined,
      );
    if (!isObject(value) && !Array.isArray(value)) return;
    const view = viewOf(this.#source, { tool: tool.id, side: "output" });
    stock.addRecords(recordsIn(value, view, nouns, filling), tool.kind === "http" ? routeShape(tool.path) : undefined);

    for (const link of linksOf(this.#source, tool)) {
      const target = this.#errands.get(link.target.id ?? "") ?? this.#byPlace.get(link.target.at ?? "-");
      if (!target || target.seeds.length >= MOST_SEEDS) continue;
      const values = linkedValues(link, args, value);
      const seed: Filling = new Map();
      for (const input of target.plan.inputs) {
        const linked = fitted(input, values.get(input.name));
        if (linked !== undefined && isUsable(linked) && input.required) seed.set(input, linked);
      }
      if (seed.size > 0) target.seeds.push(seed);
      this.#queue(target);
    }
  }
}
