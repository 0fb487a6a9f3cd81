import { verdictLimitMs } from "../../core/limits.ts";
import { messageOf } from "../../core/problem.ts";
import type { ReplySummary } from "../../core/reply/model.ts";
import type { JudgeRequest } from "../../workers/judge/replies.ts";
import { callsThrough } from "../worker-client.ts";
import { replyJudge } from "./worker.ts";

type Replies = typeof import("../../workers/judge/replies.ts");

/** The worker's functions, for one reply. */
type Questions = {
  [Name in Exclude<keyof Replies, "load">]: Replies[Name] extends (key: string, ...args: infer Args) => infer Result
    ? (...args: Args) => Result
    : never;
};

export type LoadedReply = Awaited<ReturnType<typeof loadReply>>;

/** Older replies stay in the worker while they are this few and this small. */
const MOST_LOADED = 4;
const MOST_LOADED_BYTES = 4_000_000;

let keys = 0;

function makeRoom(size: number): string[] {
  const { loaded } = replyJudge;
  const released: string[] = [];
  for (const key of loaded.keys()) {
    const bytes = [...loaded.values()].reduce((sum, each) => sum + each, size);
    if (loaded.size < MOST_LOADED && bytes <= MOST_LOADED_BYTES) break;
    loaded.delete(key);
    released.push(key);
  }
  return released;
}

/**
 * Judges a reply and keeps it in the worker. If the worker is ended or lets it go, the next question puts it back, so
 * the page never notices. A reply that cannot be judged in time is loaded all the same, as `unchecked`.
 */
export async function loadReply(request: JudgeRequest, isWanted: () => boolean = () => true) {
  const key = String(++keys);
  const worker = replyJudge.group("replies", verdictLimitMs(request.body.size));

  async function load(): Promise<ReplySummary> {
    const summary = await worker.load(key, request, makeRoom(request.body.size));
    replyJudge.loaded.set(key, request.body.size);
    return summary;
  }

  async function ask(name: string, args: unknown[]): Promise<unknown> {
    if (replyJudge.loaded.delete(key)) replyJudge.loaded.set(key, request.body.size);
    else await load();
    return Reflect.get(worker, name)(key, ...args);
  }

  const summary = await replyJudge.inTurn(async () => {
    if (!isWanted()) throw new Error("A newer reply took its place.");
    return load().catch((error) => {
      request.against = { unjudged: messageOf(error) };
      return load();
    });
  });
  const questions = callsThrough<Questions>((name, args) =>
    replyJudge.inTurn(() =>
      ask(name, args).catch(() => {
        request.plain = true;
        replyJudge.loaded.delete(key);
        return ask(name, args);
      }),
    ),
  );
  return { summary, ask: questions };
}
