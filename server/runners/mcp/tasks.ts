import { setTimeout as sleep } from "node:timers/promises";
import { asObject, asText, type JsonObject, setOwn } from "../../../app/core/json/value.ts";
import { type Envelope, resultOf, taskOutcome } from "../../../app/core/mcp/envelope.ts";
import { errorFinding } from "../../../app/core/mcp/faults.ts";
import { isStateless } from "../../../app/core/mcp/messages.ts";
import { stringIn, valueIn } from "../../../app/core/mcp/skim.ts";
import { Failure } from "./model.ts";
import { type Peer, type SendOptions, send } from "./peer.ts";

type Options = SendOptions & { signal: AbortSignal };

/** Polls a task until it has a result. Giving up cancels it on the server. */
export async function followTask(peer: Peer, task: JsonObject, options: Options): Promise<Envelope> {
  const taskId = task.taskId ?? null;
  const cancel = () => void send(peer, "tasks/cancel", { taskId }).catch(() => {});
  options.signal.addEventListener("abort", cancel);
  try {
    return await poll(peer, { taskId }, Number(task.pollIntervalMs ?? task.pollInterval), options);
  } finally {
    options.signal.removeEventListener("abort", cancel);
  }
}

async function poll(
  peer: Peer,
  task: JsonObject,
  interval: number,
  { signal, onProgress }: Options,
): Promise<Envelope> {
  const answered = new Set<string>();
  for (;;) {
    const reply = await send(peer, "tasks/get", task, { signal });
    if (!reply.members.has("result")) return reply;
    const state = resultOf(reply);
    const status = stringIn(state.get("status"));
    const message = asText(valueIn(state.get("statusMessage")));
    onProgress?.({ message: message ?? `The task is ${status ?? "without a status"}.` });

    if (status === "cancelled")
      throw new Failure(errorFinding("task-cancelled", `The server cancelled the task. ${message ?? ""}`.trim()));
    if (status !== "working") {
      // Before 2026 this request waits for the end, and the task's questions come while it is open.
      if (!isStateless(peer.protocol)) return send(peer, "tasks/result", task, { signal });
      if (status !== "input_required") return outcomeOf(reply);
      const inputResponses = await peer.questions.answerAll(unanswered(state, answered), signal);
      if (Object.keys(inputResponses).length > 0)
        await send(peer, "tasks/update", { ...task, inputResponses }, { signal });
    }
    await sleep(Math.min(Math.max(interval || 500, 20), 10_000), undefined, { signal });
  }
}

/** A task may go on listing a request for a while after its answer was sent. */
function unanswered(state: Map<string, Uint8Array>, answered: Set<string>): JsonObject {
  const fresh: JsonObject = {};
  for (const [key, request] of Object.entries(asObject(valueIn(state.get("inputRequests"))))) {
    if (!answered.has(key)) setOwn(fresh, key, request);
    answered.add(key);
  }
  return fresh;
}

function outcomeOf(reply: Envelope): Envelope {
  const outcome = taskOutcome(reply);
  if (!outcome) throw new Failure(errorFinding("malformed-task", "The task ended with neither a result nor an error."));
  return outcome;
}
