import { verdictLimitMs } from "../../core/limits.ts";
import { messageOf } from "../../core/problem.ts";
import type { ReplySummary } from "../../core/reply/model.ts";
import type { Hearing } from "../../workers/judge/replies.ts";
import { callsThrough } from "../worker-life.ts";
import { replyJudge } from "./worker.ts";

type Replies = typeof import("../../workers/judge/replies.ts");

/** The worker's functions, for one reply. */
type Questions = {
  [Name in Exclude<keyof Replies, "hold">]: Replies[Name] extends (key: string, ...args: infer Args) => infer Result
    ? (...args: Args) => Result
    : never;
};

export type HeldReply = Awaited<ReturnType<typeof holdReply>>;

/** Older replies stay in the worker while they are this few and this small. */
const MOST_HELD = 4;
const MOST_HELD_BYTES = 4_000_000;

let keys = 0;

function makeRoom(size: number): string[] {
  const { held } = replyJudge;
  const released: string[] = [];
  for (const key of held.keys()) {
    const bytes = [...held.values()].reduce((sum, each) => sum + each, size);
    if (held.size < MOST_HELD && bytes <= MOST_HELD_BYTES) break;
    held.delete(key);
    released.push(key);
  }
  return released;
}

/**
 * Judges a reply and keeps it in the worker. If the worker is ended or lets it go, the next question puts it back, so
 * the page never notices. A reply that cannot be judged in time is held all the same, as `unchecked`.
 */
export async function holdReply(hearing: Hearing, isWanted: () => boolean = () => true) {
  const key = String(++keys);
  const worker = replyJudge.group("replies", verdictLimitMs(hearing.body.size));

  async function hold(): Promise<ReplySummary> {
    const summary = await worker.hold(key, hearing, makeRoom(hearing.body.size));
    replyJudge.held.set(key, hearing.body.size);
    return summary;
  }

  async function ask(name: string, args: unknown[]): Promise<unknown> {
    if (replyJudge.held.delete(key)) replyJudge.held.set(key, hearing.body.size);
    else await hold();
    return Reflect.get(worker, name)(key, ...args);
  }

  const summary = await replyJudge.inTurn(async () => {
    if (!isWanted()) throw new Error("A newer reply took its place.");
    return hold().catch((error) => {
      hearing.against = { unjudged: messageOf(error) };
      return hold();
    });
  });
  const questions = callsThrough<Questions>((name, args) =>
    replyJudge.inTurn(() =>
      ask(name, args).catch(() => {
        hearing.plain = true;
        replyJudge.held.delete(key);
        return ask(name, args);
      }),
    ),
  );
  return { summary, ask: questions };
}
