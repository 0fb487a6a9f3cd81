import { randomUUID } from "node:crypto";
import { errorFinding, tally } from "../../../app/core/mcp/faults.ts";
import type { LiveServer, McpEvent } from "../../../app/core/mcp/live.ts";
import type { Answer, Question } from "../../../app/core/mcp/model.ts";
import { TrafficLog } from "../../../app/core/mcp/traffic.ts";
import type { Finding } from "../../../app/core/model.ts";
import { messageOf, Problem } from "../../../app/core/problem.ts";
import type { Callbacks } from "./callbacks.ts";
import { connectMcp } from "./connect.ts";
import { type Credentials, Failure, type McpConnection, type McpHooks, type McpTarget } from "./model.ts";
import { followPort } from "./port.ts";

export type MonitorOptions = { signal?: AbortSignal; onToolsChanged?(): void; onLost?(why: Finding): void };

type Surroundings = { emit(event: McpEvent): void; callbacks: Callbacks; redirectUrl: string };

/** `early` holds the faults that were seen before there was a connection. */
type Attempt = { connection?: McpConnection; down?: Finding; trouble?: Finding; early: Finding[] };

const MOST_QUESTIONS = 20;
const STATE_EVERY_MS = 40;
const TRAFFIC_EVERY_MS = 250;
const RELIST_EVERY_MS = 200;

/** What the proxy knows of one live source, across its restarts: traffic, faults, open questions and the sign-in. */
export class Monitor {
  readonly traffic = new TrafficLog();
  readonly #source: string;
  readonly #around: Surroundings;
  readonly #questions = new Map<string, { question: Question; settle(answer: Answer): void }>();
  readonly #timers = new Map<string, NodeJS.Timeout>();
  /** Bound to the address and the client that they were won for. */
  #credentials: { boundTo: string; current: Credentials } = { boundTo: "", current: {} };
  /** The latest try. An earlier one may still be closing, and then has nothing more to say. */
  #attempt: Attempt = { early: [] };
  #about: LiveServer["about"];
  #signIn: { url: string; cancel(): void } | undefined;
  #listsRevision = 0;
  #signedOut = false;
  #stopListening: (() => void) | undefined;
  #closed = false;

  constructor(source: string, around: Surroundings) {
    this.#source = source;
    this.#around = around;
  }

  get state(): LiveServer {
    const { connection, down, trouble, early } = this.#attempt;
    const signedIn = this.#credentials.current.tokens !== undefined;
    const whenUp = trouble ? "unreachable" : this.#signedOut && !signedIn ? "signed-out" : "connected";
    return {
      source: this.#source,
      phase: down ? "down" : connection ? whenUp : "connecting",
      about: this.#about,
      findings: [down ?? trouble ?? [], connection?.findings() ?? early].flat(),
      questions: [...this.#questions].map(([id, { question }]) => ({ ...question, id })),
      signInUrl: this.#signIn?.url,
      signedIn,
      listsRevision: this.#listsRevision,
    };
  }

  get connection(): McpConnection {
    const { connection, down } = this.#attempt;
    if (!connection || down) throw new Problem("The server is not connected.");
    return connection;
  }

  async connect(target: McpTarget, options: MonitorOptions): Promise<McpConnection> {
    const attempt: Attempt = { early: [] };
    this.#attempt = attempt;
    this.#signedOut = false;
    this.#stopListening?.();
    this.#changed();
    const onContact = (trouble?: Finding) => {
      attempt.trouble = trouble;
      this.#changed();
    };
    try {
      const connection = await connectMcp(target, {
        ...this.#hooks(target, options),
        onContact,
        onFinding: (finding) => {
          if (!attempt.connection) tally(attempt.early, finding);
          this.#changed();
        },
        onLost: (why) => {
          attempt.down = why;
          this.#changed();
          if (attempt === this.#attempt) options.onLost?.(why);
        },
      });
      const { protocol, transport, capabilities } = connection;
      this.#about = {
        protocol,
        transport,
        hasResources: "resources" in capabilities,
        hasPrompts: "prompts" in capabilities,
      };
      this.#listsRevision += 1;
      attempt.connection = connection;
      if (target.kind === "mcp-http" && attempt === this.#attempt && !this.#closed) {
        this.#stopListening = followPort(new URL(target.url), (trouble) => {
          if (Boolean(trouble) !== Boolean(attempt.trouble)) onContact(trouble);
        });
      }
      return connection;
    } catch (error) {
      attempt.down = error instanceof Failure ? error.finding : errorFinding("not-connected", messageOf(error));
      throw error;
    } finally {
      this.#changed();
    }
  }

  answer(id: string, answer: Answer): void {
    const open = this.#questions.get(id);
    if (!open) throw new Problem("The server no longer waits for this answer.");
    open.settle(answer);
  }

  /** Gives up a sign-in that is under way, or forgets the tokens of one that is done. */
  signOut(): void {
    this.#signIn?.cancel();
    this.#credentials.current.tokens = undefined;
    this.#signedOut = true;
    this.#changed();
  }

  clearTraffic(): void {
    this.traffic.clear();
    this.#trafficChanged();
  }

  close(): void {
    this.#closed = true;
    this.#stopListening?.();
    for (const timer of this.#timers.values()) clearTimeout(timer);
    this.#around.emit({ type: "live-closed", source: this.#source });
  }

  #hooks(target: McpTarget, { signal, onToolsChanged }: MonitorOptions): McpHooks {
    const boundTo = target.kind === "mcp-http" ? JSON.stringify([target.url, target.oauth]) : "";
    if (boundTo !== this.#credentials.boundTo) this.#credentials = { boundTo, current: {} };
    const scope = randomUUID();
    return {
      signal,
      onTraffic: (channel, bytes) => {
        if (channel === "stderr") this.traffic.addStderr(bytes, Date.now());
        else this.traffic.add(channel, bytes, Date.now(), scope);
        this.#trafficChanged();
      },
      onListChanged: (list) => {
        if (list === "tools") return this.#soon("tools", RELIST_EVERY_MS, () => onToolsChanged?.());
        this.#listsRevision += 1;
        this.#changed();
      },
      ask: (question, withdrawn) => this.#ask(question, withdrawn),
      signIn: {
        redirectUrl: this.#around.redirectUrl,
        credentials: this.#credentials.current,
        authorize: (url, state, closed) => this.#authorize(url, state, closed),
      },
    };
  }

  #ask(question: Question, withdrawn: AbortSignal): Promise<Answer> {
    const id = randomUUID();
    return new Promise((resolve) => {
      const withdraw = () => settle({ action: "cancel" });
      const settle = (answer: Answer) => {
        withdrawn.removeEventListener("abort", withdraw);
        this.#questions.delete(id);
        this.#changed();
        resolve(answer);
      };
      this.#questions.set(id, { question, settle });
      withdrawn.addEventListener("abort", withdraw);
      if (withdrawn.aborted || this.#questions.size > MOST_QUESTIONS) withdraw();
      this.#changed();
    });
  }

  async #authorize(url: string, state: string, closed: AbortSignal): Promise<URLSearchParams> {
    const given = new AbortController();
    const signIn = { url, cancel: () => given.abort() };
    this.#signIn = signIn;
    this.#changed();
    try {
      return await this.#around.callbacks.wait(state, AbortSignal.any([closed, given.signal]));
    } finally {
      if (this.#signIn === signIn) this.#signIn = undefined;
      this.#changed();
    }
  }

  #changed(): void {
    this.#soon("state", STATE_EVERY_MS, () => this.#around.emit({ type: "live", server: this.state }));
  }

  #trafficChanged(): void {
    this.#soon("traffic", TRAFFIC_EVERY_MS, () => this.#around.emit({ type: "traffic", source: this.#source }));
  }

  /** However often a server gives cause, the work is done once in each `ms`. */
  #soon(name: string, ms: number, work: () => void): void {
    if (this.#closed || this.#timers.has(name)) return;
    const run = () => {
      this.#timers.delete(name);
      work();
    };
    this.#timers.set(name, setTimeout(run, ms).unref());
  }
}
