// Sends a sweep's calls within its cap and its pace.
import type { PreparedCall } from "../../app/core/call/model.ts";
import type { Tool } from "../../app/core/model.ts";
import { SWEEP_LIMITS } from "../../app/core/sweep/model.ts";
import type { CallOptions, JudgedReply, Session } from "./model.ts";
import { Pace, waitAskedBy } from "./sweep-pace.ts";

export type SenderOptions = Pick<CallOptions, "formats" | "onSecret"> & {
  maxRequests: number;
  rate?: number;
  signal: AbortSignal;
  onWait(milliseconds: number): void;
  onGiveUp(reason: string): void;
};

const MOST_WAITS = 6;

export class Sender {
  /** Requests that have been sent. */
  sent = 0;
  #reserved = 0;
  readonly #session: Pick<Session, "call">;
  readonly #options: SenderOptions;
  readonly #pace: Pace;

  constructor(session: Pick<Session, "call">, options: SenderOptions) {
    this.#session = session;
    this.#options = options;
    this.#pace = new Pace(SWEEP_LIMITS.atOnce, options.rate);
  }

  get hasRoom(): boolean {
    return this.#reserved < this.#options.maxRequests;
  }

  /** Sends a call, and again while the server says that it is busy. Nothing comes back if the sweep ends first. */
  async send(tool: Tool, { call }: PreparedCall): Promise<JudgedReply | undefined> {
    const { formats, signal, onSecret, onWait, onGiveUp } = this.#options;
    for (let attempt = 0; this.hasRoom; attempt += 1) {
      this.#reserved += 1;
      let wait: number | undefined;
      const reply = await this.#pace.inTurn(signal, async () => {
        this.sent += 1;
        const judged = await this.#session.call(tool, call, {
          formats,
          signal,
          onSecret,
          streamMs: SWEEP_LIMITS.streamMs,
        });
        wait = waitAskedBy(judged.head, attempt);
        // Before the turn passes, so that the next call waits too.
        if (wait !== undefined) this.#pace.pause(Math.min(wait, SWEEP_LIMITS.longestWaitMs));
        return judged;
      });
      if (!reply || (signal.aborted && reply.head.kind === "failed")) return undefined;
      if (wait === undefined) return reply;
      if (wait > SWEEP_LIMITS.longestWaitMs)
        onGiveUp(`The server asks for a pause of ${Math.ceil(wait / 60_000)} minutes.`);
      else if (attempt >= MOST_WAITS) onGiveUp("The server kept saying that it is busy. Lower the rate.");
      else onWait(wait);
    }
    return undefined;
  }
}
