import type { Readable } from "node:stream";
import { Worker } from "node:worker_threads";
import { LIMITS } from "../../app/core/limits.ts";
import { messageOf } from "../../app/core/problem.ts";
import { allowance, STDERR_BYTES_PER_SECOND } from "../runners/mcp/clock.ts";
import type { CheckerReply, CheckerSettings, Observation, StreamHead } from "./model.ts";

const MOST_BACKLOG = 2 * LIMITS.bytes;

/** Copies traffic to a thread that checks and records it. Whatever happens there, the traffic itself goes on. */
export class Observer {
  readonly #backlog = new Int32Array(new SharedArrayBuffer(4));
  readonly #worker: Worker;
  readonly #finished: Promise<unknown>;
  /** Tells the user of trouble in watching itself. */
  readonly warn: (message: string) => void;
  #streams = 0;
  #stopped = false;

  constructor(settings: Omit<CheckerSettings, "backlog">, warn: (message: string) => void) {
    this.warn = warn;
    // Its stdout is its own, so nothing that it prints can get between the server's messages.
    this.#worker = new Worker(new URL("./watch-checker.js", import.meta.url), {
      workerData: { ...settings, backlog: this.#backlog },
      stdout: true,
      resourceLimits: { maxOldGenerationSizeMb: 4096 },
    });
    this.#worker.on("error", (error) => this.#stop(messageOf(error)));
    this.#finished = new Promise((resolve) => {
      this.#worker.on("exit", resolve).on("message", (reply: CheckerReply) => {
        if (reply.type === "report") process.stderr.write(reply.text);
        else resolve(undefined);
      });
    });
  }

  /** Call it after `pipe`, so that each chunk is passed on before it is copied. */
  follow(source: Readable, head: StreamHead): void {
    const stream = this.#open(head);
    const end = () => this.#post({ type: "end", stream, time: Date.now() });
    // A flood of logs must not use up the backlog, which would end the checking.
    const fits = head.channel === "stderr" ? allowance(STDERR_BYTES_PER_SECOND) : () => true;
    let inGap = false;
    source.on("data", (chunk: Buffer) => {
      const copied = fits(chunk.length);
      if (copied) this.#copy(stream, chunk);
      else if (!inGap) this.#post({ type: "gap", stream });
      inGap = !copied;
    });
    source.once("end", end).once("close", end);
  }

  note(scope: string, text: string): void {
    const stream = this.#open({ channel: "note", framing: "body", scope });
    this.#copy(stream, Buffer.from(text));
    this.#post({ type: "end", stream, time: Date.now() });
  }

  /** No more replies can come in this scope. */
  endScope(scope: string, why: string): void {
    this.#post({ type: "scope-end", scope, why, time: Date.now() });
  }

  /** Resolves when all that was copied is checked and recorded, or after `ms`. */
  async finish(ms: number): Promise<void> {
    this.#post({ type: "finish" });
    await Promise.race([this.#finished, new Promise((resolve) => setTimeout(resolve, ms).unref())]);
  }

  close(): void {
    this.#stopped = true;
    void this.#worker.terminate();
  }

  #open(head: StreamHead): number {
    this.#post({ type: "open", stream: ++this.#streams, head });
    return this.#streams;
  }

  #copy(stream: number, chunk: Buffer): void {
    if (Atomics.add(this.#backlog, 0, chunk.length) > MOST_BACKLOG) this.#stop("it could not keep up");
    if (this.#stopped) return;
    const bytes = new Uint8Array(chunk);
    this.#worker.postMessage({ type: "data", stream, bytes, time: Date.now() } satisfies Observation, [bytes.buffer]);
  }

  #post(observation: Observation): void {
    if (!this.#stopped) this.#worker.postMessage(observation);
  }

  #stop(why: string): void {
    if (this.#stopped) return;
    this.close();
    this.warn(`Checking and recording have stopped (${why}). Messages are still passed on.`);
  }
}
