// Drives a sweep: the planner says what to call, the session calls it, and the reporter sums it up.
import type { PreparedCall } from "../../app/core/call/model.ts";
import type { EnteredSettings } from "../../app/core/call/settings.ts";
import type { Exchange } from "../../app/core/evidence/exchange.ts";
import { stringifyJson } from "../../app/core/json/text.ts";
import { asObject } from "../../app/core/json/value.ts";
import type { Tool } from "../../app/core/model.ts";
import { Problem } from "../../app/core/problem.ts";
import type { Report } from "../../app/core/report/model.ts";
import { Reporter } from "../../app/core/report/reporter.ts";
import { answerOf, isSuccess } from "../../app/core/report/standing.ts";
import { Masker } from "../../app/core/secrets/masker.ts";
import { viewOf } from "../../app/core/sources/select.ts";
import { type Destination, settleDestination } from "../../app/core/sweep/destination.ts";
import {
  defaultMaxRequests,
  SWEEP_LIMITS,
  type SweepChoices,
  type SweepPreview,
  type SweepProgress,
} from "../../app/core/sweep/model.ts";
import { planSweep, shownPlan, type ToolPlan } from "../../app/core/sweep/plan.ts";
import { type Answer, Planner, type Step } from "../../app/core/sweep/planner.ts";
import { plural } from "../../app/core/text/phrases.ts";
import type { JudgeOptions } from "../../app/core/verdict/model.ts";
import { textBlocks } from "../../app/core/verdict/read.ts";
import { secretsOf } from "../../app/core/wire/origin-secrets.ts";
import type { JudgedReply, Session } from "./model.ts";
import { isDenied } from "./sweep-pace.ts";
import { Sender } from "./sweep-sender.ts";

export type SweepSession = Pick<Session, "source" | "origin" | "prepare" | "call" | "disconnect">;

export type SweepOptions = SweepChoices &
  JudgeOptions & {
    entered: EnteredSettings;
    maxRequests?: number;
    /** Requests a second. */
    rate?: number;
    onProgress?(progress: SweepProgress): void;
    /** Hears of each call in the order of the plan, with its secrets still in it. */
    onExchange?(exchange: Exchange, about: { tool: Tool; secrets: string[]; isSuccess: boolean }): void | Promise<void>;
  };

type Sent = { prepared: PreparedCall; reply?: JudgedReply } | Problem;

/** Calls are planned this far ahead of the replies, which are taken in the same order whenever they come. */
const AHEAD = 16;
/** So many refusals before any success, or so many calls in a row without a reply, end the sweep. */
const MOST_REFUSED = 30;
const MOST_LOST = 8;

export class Sweep {
  plans: ToolPlan[];
  readonly destination: Destination;
  readonly maxRequests: number;
  readonly rate: number | undefined;
  readonly reporter: Reporter;
  /** Whether it was cancelled or gave up, which reaching the cap is not. */
  isCutShort = false;
  readonly #session: SweepSession;
  #options: SweepOptions;
  #planner: Planner | undefined;
  #requests = 0;
  /** Knows every secret of the sweep so far. */
  readonly masker: Masker;
  #stop = new AbortController();
  readonly #reached = new Set<string>();
  #stopped: string | undefined;
  #refused: number | undefined = 0;
  #lost = 0;

  /** Sends nothing. Throws a `Problem` when the choices or the settings allow no sweep. */
  constructor(session: SweepSession, options: SweepOptions) {
    const { source, origin } = session;
    const { settings } = options.entered;
    this.#session = session;
    this.#options = options;
    this.masker = new Masker(secretsOf(origin, settings.plainVariables), settings.marks);
    this.plans = planSweep(source, options);
    const { name, isLocal } = settleDestination(this.plans, origin, settings);
    this.destination = { name: this.masker.text(name), isLocal };
    this.maxRequests =
      options.maxRequests ?? defaultMaxRequests(this.plans.filter(({ role }) => role !== "skip").length);
    this.rate = options.rate ?? (isLocal ? undefined : SWEEP_LIMITS.remoteRate);
    this.reporter = new Reporter(source, { masker: this.masker, uncalled: "The sweep ended before its turn." });
    for (const { id, role, reason, missing } of this.plans)
      if (role !== "call") this.reporter.explain(id, { outcome: "skipped", reason, missing });
  }

  preview(): SweepPreview {
    const { destination, maxRequests, rate } = this;
    return { destination: destination.name, maxRequests, rate, tools: this.plans.map(shownPlan) };
  }

  /** Starts these tools afresh with more values. The next `run` goes on from where the last one ended. */
  give(toolIds: string[], values: NonNullable<SweepChoices["values"]>): void {
    const { source, origin } = this.#session;
    this.#options = { ...this.#options, values };
    this.plans = planSweep(source, this.#options);
    settleDestination(this.plans, origin, this.#options.entered.settings);
    const given = new Set(toolIds);
    for (const plan of this.plans.filter(({ id, role }) => given.has(id) && role === "call")) {
      this.reporter.reopen(plan.id);
      this.#planner?.start(plan);
    }
  }

  /** Cancelling keeps the report so far. */
  async run(signal: AbortSignal): Promise<Report> {
    const { formats, seeds, onProgress } = this.#options;
    this.#planner ??= new Planner(this.#session.source, this.plans, seeds);
    const planner = this.#planner;
    [this.#stop, this.#stopped, this.isCutShort, this.#lost] = [new AbortController(), undefined, false, 0];
    const planned = this.plans.filter(({ role }) => role === "call").length;
    const tell = (waiting?: string) =>
      onProgress?.({
        requests: this.#requests + sender.sent,
        reached: this.#reached.size,
        planned,
        faults: this.reporter.faults,
        waiting,
      });
    const sender = new Sender(this.#session, {
      ...{ formats, maxRequests: this.maxRequests, rate: this.rate, signal: this.#stop.signal },
      onSecret: (secret) => this.masker.learn([secret]),
      onWait: (wait) => tell(`The server is busy; waiting ${Math.ceil(wait / 1000)} s`),
      onGiveUp: (reason) => this.#giveUp(reason),
    });
    const cancel = () => this.#giveUp("The sweep was cancelled.");
    if (signal.aborted) cancel();
    signal.addEventListener("abort", cancel);
    try {
      await this.#callAll(planner, sender, tell);
    } finally {
      signal.removeEventListener("abort", cancel);
      this.#stop.abort();
      this.#requests += sender.sent;
    }
    for (const { id, role } of this.plans) {
      const lack = role === "call" && !this.#reached.has(id) ? planner.lackOf(id) : {};
      if (lack.reason) this.reporter.explain(id, { outcome: "unreached", ...lack });
    }
    return { ...this.reporter.report(), requests: this.#requests, stopped: this.#stopped };
  }

  async #callAll(planner: Planner, sender: Sender, tell: () => void): Promise<void> {
    const ahead: { step: Step; sent: Promise<Sent> }[] = [];
    for (;;) {
      while (ahead.length < AHEAD && !this.#stop.signal.aborted && this.#stopped === undefined) {
        const step = planner.next();
        if (!step) break;
        ahead.push({ step, sent: this.#send(sender, step) });
      }
      const first = ahead.shift();
      if (!first) return;
      const { step } = first;
      let sent = await first.sent;
      const isLost = !(sent instanceof Problem) && sent.reply?.head.kind === "failed" && !isDenied(sent.reply.head);
      if (isLost && !step.acts && sender.hasRoom && !this.#stop.signal.aborted) {
        // One call's crash or hang fails those beside it, so each of them is tried once more alone.
        await Promise.all(ahead.map((each) => each.sent));
        sent = await this.#sendAlone(sender, step, sent);
      }
      await this.#take(planner, step, sent);
      tell();
    }
  }

  async #send(sender: Sender, { tool, args }: Step): Promise<Sent> {
    const { settings, bound } = this.#options.entered;
    const entered = { bound, settings: { ...settings, timeoutMs: settings.timeoutMs ?? SWEEP_LIMITS.timeoutMs } };
    try {
      const prepared = await this.#session.prepare(tool, stringifyJson(args), entered);
      this.masker.learn(prepared.call.secrets);
      return { prepared, reply: await sender.send(tool, prepared) };
    } catch (error) {
      if (error instanceof Problem) return error;
      throw error;
    }
  }

  async #sendAlone(sender: Sender, step: Step, before: Sent): Promise<Sent> {
    const hangs = (sent: Sent) =>
      !(sent instanceof Problem) && /^(time|hang)/.test(sent.reply?.head.findings?.[0]?.rule ?? "");
    if (hangs(before)) await this.#session.disconnect();
    const again = await this.#send(sender, step);
    if (hangs(again)) await this.#session.disconnect();
    return again instanceof Problem || again.reply ? again : before;
  }

  async #take(planner: Planner, step: Step, sent: Sent): Promise<void> {
    const { tool, isSupply } = step;
    if (sent instanceof Problem) {
      if (!isSupply) this.reporter.explain(tool.id, { outcome: "unreached", reason: this.masker.words(sent.message) });
      return planner.learn(step, { standing: "refused", size: 0 });
    }
    const { prepared, reply } = sent;
    if (!reply) {
      this.#stopped ??= `The sweep stopped at its cap of ${plural(this.maxRequests, "request")}.`;
      return planner.takeBack(step);
    }
    const { head, body, judgement } = reply;
    const answer = this.#answerOf(tool, reply);
    const succeeded = answer.standing === "success";
    planner.learn(step, answer);
    this.#watchForRefusal(step, reply, answer);
    if (isSupply) return;
    const observation = { toolId: tool.id, head, judgement, size: body.length, argumentsText: prepared.shownArguments };
    this.reporter.add({ ...observation, guess: true, masked: answer.value });
    if (succeeded) this.#reached.add(tool.id);
    const { call } = prepared;
    await this.#options.onExchange?.(
      {
        ...{ head, body, time: Date.now(), guess: true, argumentsText: stringifyJson(step.args) },
        toolId: tool.kind === "mcp" ? tool.name : tool.id,
        http: call.kind === "http" ? { method: call.method, url: call.url } : undefined,
        verdict: { outcome: judgement.outcome },
      },
      { tool, secrets: call.secrets, isSuccess: succeeded },
    );
  }

  /** The planner sees only masked values, so it can pass no secret on. */
  #answerOf(tool: Tool, { head, body, raw, judgement }: JudgedReply): Answer {
    const size = body.length;
    if (isDenied(head)) return { standing: "denied", size };
    if (head.kind === "failed") return { standing: "lost", size };
    if (!isSuccess(head, judgement))
      return { standing: head.kind === "http" && head.status >= 500 ? "failed" : "refused", size };
    const { value, envelope } = judgement;
    const view = viewOf(this.#session.source, { tool: tool.id, side: "output" });
    const text =
      tool.kind === "mcp" ? textBlocks(asObject(envelope)).join("\n") : tool.kind === "mtp" ? raw : undefined;
    const masked = value === undefined ? undefined : this.masker.value(value, view);
    return { standing: "success", size, value: masked, text: text && this.masker.text(text) };
  }

  #watchForRefusal({ args }: Step, { head, judgement }: JudgedReply, { standing }: Answer): void {
    const words = () =>
      this.masker.words(head.kind === "failed" ? (judgement.reason ?? "") : answerOf(head, judgement));
    this.#lost = standing === "lost" ? this.#lost + 1 : 0;
    if (this.#lost >= MOST_LOST) this.#giveUp(`The server stopped answering. ${words()}`);
    if (standing === "success") this.#refused = undefined;
    // A wrong guess is refused by a server that is well.
    else if (this.#refused !== undefined && (standing === "denied" || Object.keys(args).length === 0))
      this.#refused += 1;
    if ((this.#refused ?? 0) >= MOST_REFUSED)
      this.#giveUp(`Every call was refused; check the address and the credentials. ${words()}`);
  }

  #giveUp(reason: string): void {
    if (this.#stop.signal.aborted) return;
    this.#stopped = reason;
    this.isCutShort = true;
    this.#stop.abort();
  }
}
