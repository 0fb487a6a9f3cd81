import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { LIMITS } from "../../app/core/limits.ts";
import { messageOf } from "../../app/core/problem.ts";
import { plural } from "../../app/core/text/phrases.ts";
import { allowance, STDERR_BYTES_PER_SECOND } from "../runners/mcp/clock.ts";
import { type CheckerReply, type CheckerSettings, Count, type Observation, type StreamHead } from "./model.ts";
import { Recorder } from "./recorder.ts";

const MOST_BACKLOG = 2 * LIMITS.bytes;
/** How long checking may hold up an end that someone is waiting for. Clients kill a server 2 s after they ask it to go. */
const HURRIED_MS = 1500;
const STALLED_MS = LIMITS.verdictMs + HURRIED_MS;
const LOOK_EVERY_MS = 100;

/** Copies traffic to a thread that checks and records it. Whatever happens there, the traffic itself goes on. */
export class Observer {
  readonly #counts = new Int32Array(new SharedArrayBuffer(12));
  readonly #recorder: Recorder;
  readonly #worker: Worker;
  readonly #finished: Promise<unknown>;
  /** Tells the user of trouble in watching itself. */
  readonly warn: (message: string) => void;
  #streams = 0;
  #stopped = false;

  constructor(settings: Omit<CheckerSettings, "counts">, warn: (message: string) => void) {
    this.warn = warn;
    this.#recorder = new Recorder(settings.recording?.descriptor, () => {});
    // Its stdout is its own, so nothing that it prints can get between the server's messages.
    this.#worker = new Worker(new URL("./watch-checker.js", import.meta.url), {
      workerData: { ...settings, counts: this.#counts },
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

  /** Waits for as long as checking gets on, or only briefly once `isHurried`. It says what is then left undone. */
  async finish(isHurried: () => boolean): Promise<void> {
    this.#post({ type: "finish" });
    const finished = this.#finished.then(() => true);
    let [counts, movedAt, hurriedAt] = ["", Date.now(), Number.POSITIVE_INFINITY];
    while (Date.now() < Math.min(movedAt + STALLED_MS, hurriedAt + HURRIED_MS)) {
      if (isHurried()) hurriedAt = Math.min(hurriedAt, Date.now());
      if (await Promise.race([finished, sleep(LOOK_EVERY_MS, false)])) return;
      if (counts !== this.#counts.join()) [counts, movedAt] = [this.#counts.join(), Date.now()];
    }
    const [unread = 0, , unjudged = 0] = this.#counts;
    const undone = [
      ...(unread > 0 ? [`${plural(unread, "byte")} of traffic were not recorded or checked`] : []),
      ...(unjudged > 0 ? [`${plural(unjudged, "reply", "replies")} got no verdict`] : []),
    ];
    if (undone.length > 0) this.#giveUp(`Watching ended before it had caught up: ${undone.join(", and ")}.`);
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
    const waiting =
      Atomics.add(this.#counts, Count.unread, chunk.length) + Atomics.load(this.#counts, Count.unjudgedBytes);
    if (waiting > MOST_BACKLOG) this.#stop("it could not keep up");
    if (this.#stopped) return;
    const bytes = new Uint8Array(chunk);
    this.#worker.postMessage({ type: "data", stream, bytes, time: Date.now() } satisfies Observation, [bytes.buffer]);
  }

  #post(observation: Observation): void {
    if (!this.#stopped) this.#worker.postMessage(observation);
  }

  #stop(why: string): void {
    this.#giveUp(`Checking and recording have stopped (${why}). Messages are still passed on.`);
  }

  /** The recording says so too, since a client seldom shows what its server logs. */
  #giveUp(text: string): void {
    if (this.#stopped) return;
    this.close();
    this.warn(text);
    this.#recorder.write({ time: Date.now(), scope: "watch", channel: "note", text });
  }
}
