// The proxy's side of one sweep's thread.
import { Worker } from "node:worker_threads";
import { failedReply } from "../../app/core/call/failure.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import type { MoreValues, SweepPart, SweepStatus } from "../../app/core/wire/sweep.ts";
import { distPath } from "../dist-path.ts";
import type { SourceRegistry } from "./registry.ts";
import type { FromThread, ThreadStart, ToThread } from "./sweep-thread.ts";

/** How long a sweep that has ended can go on with more values. Its thread holds the whole source. */
const IDLE_MS = 15 * 60_000;

export class SweepRun {
  status: SweepStatus = { state: "running" };
  parts: Partial<Record<SweepPart, Blob>> = {};
  readonly #sourceId: string;
  readonly #sources: SourceRegistry;
  #thread: Worker | undefined;
  #calls = new AbortController();
  #idle: NodeJS.Timeout | undefined;
  #hangs = false;
  #restarting: Promise<unknown> | undefined;

  constructor(sourceId: string, sources: SourceRegistry, start: ThreadStart) {
    this.#sourceId = sourceId;
    this.#sources = sources;
    // The thread has a copy of `process.env`, which the programs that it starts inherit from.
    this.#thread = new Worker(distPath("server", "sweep-thread.js"), {
      workerData: start,
      resourceLimits: { maxOldGenerationSizeMb: 4096 },
    })
      .on("message", (message: FromThread) => this.#hear(message))
      .on("error", (error) => this.#hear({ type: "failed", problem: `The sweep stopped: ${messageOf(error)}` }));
    this.#thread.unref();
  }

  cancel(): void {
    if (this.status.state !== "running") return;
    this.#post({ type: "cancel" });
    this.#calls.abort();
  }

  /** Whether it could. */
  goOn(more: MoreValues): boolean {
    if (this.status.state !== "ended" || !this.#thread) return false;
    clearTimeout(this.#idle);
    this.status = { state: "running" };
    this.#calls = new AbortController();
    this.#post({ type: "more", ...more });
    return true;
  }

  close(): void {
    clearTimeout(this.#idle);
    this.#calls.abort();
    void this.#thread?.terminate();
    this.#thread = undefined;
  }

  #post(message: ToThread): void {
    this.#thread?.postMessage(message);
  }

  #hear(message: FromThread): void {
    if (message.type === "call") void this.#call(message);
    else if (message.type === "hangs") this.#hangs = true;
    else if (message.type === "progress") this.status = { state: "running", progress: message.progress };
    else if (message.type === "failed") {
      this.status = { state: "failed", problem: message.problem };
      this.close();
    } else {
      this.parts = message.parts;
      this.status = { state: "ended", endedAt: message.endedAt };
      this.#idle = setTimeout(() => this.close(), IDLE_MS).unref();
    }
  }

  async #call({ id, name, argumentsText, timeoutMs }: Extract<FromThread, { type: "call" }>): Promise<void> {
    try {
      const connection = await this.#connection();
      const reply = await connection.call(name, argumentsText, {
        signal: AbortSignal.any([this.#calls.signal]),
        timeoutMs,
      });
      // A view of a pooled buffer would take the whole pool along.
      this.#post({
        type: "reply",
        id,
        reply: { ...reply, body: new Uint8Array(reply.body) },
        secrets: connection.secrets(),
      });
    } catch (error) {
      this.#post({
        type: "reply",
        id,
        reply: failedReply({ rule: "call-failed", message: messageOf(error) }),
        secrets: [],
      });
    }
  }

  /** A server that has died, or hangs, is started again, once for all calls that wait. */
  async #connection() {
    await this.#restarting;
    const { state, origin } = this.#sources.entry(this.#sourceId).status;
    if (state === "failed" || this.#hangs) {
      this.#hangs = false;
      this.#restarting ??= this.#sources.open(origin).finally(() => (this.#restarting = undefined));
    }
    await this.#restarting;
    const { connection } = await this.#sources.opened(this.#sourceId);
    if (!connection) throw new Problem("This source is no live MCP server.");
    return connection;
  }
}
