import { type Envelope, resultOf, taskOutcome } from "./envelope.ts";
import { ASSUMED_REVISION, isReply, isStateless } from "./messages.ts";
import { itemsOf, membersOf, stringIn, textOf } from "./skim.ts";
import { type Introduction, introductionIn, snapshotText } from "./snapshot.ts";

/** One message between somebody else's client and a server. */
export type Overheard = {
  /** Ids are unique only within this: one process, one HTTP session or one HTTP exchange. */
  scope: string;
  from: "client" | "server";
  time: number;
  message: Envelope;
  /** From the `MCP-Protocol-Version` header, for a session whose handshake was not seen. */
  protocol?: string;
};

export type FinishedCall = {
  tool: string;
  argumentsText: string;
  protocol: string;
  time: number;
  elapsedMs: number;
} & ({ reply: Envelope } | { /** Why no reply came. */ failure: string });

type Started = Pick<FinishedCall, "tool" | "argumentsText" | "protocol" | "time">;
type Request = { method: string; call?: Started; taskId?: string; asTask?: boolean };

const VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
/** Requests that are never answered must not pile up in a watch that runs for weeks. */
const MOST_OPEN = 10_000;

/** Follows a client and a server from outside: pairs replies with requests, and learns the tools as they are listed. */
export class Conversation {
  /** Every tool ever listed, as it was last listed. */
  readonly tools = new Map<string, Uint8Array>();
  readonly #requests = new Map<string, Request>();
  readonly #tasks = new Map<string | undefined, Started>();
  readonly #protocols = new Map<string, string>();
  #introduction: Introduction = {};
  #protocol: string = ASSUMED_REVISION;

  /** The method of the open request that this reply answers. */
  methodFor({ scope, message }: Overheard): string | undefined {
    return this.#requests.get(`${scope} ${message.id}`)?.method;
  }

  /** Returns the call that this message ends, if it ends one. */
  hear(heard: Overheard): FinishedCall | undefined {
    const { scope, from, message } = heard;
    if (from === "client" && message.method === "notifications/cancelled") return this.#cancel(heard);
    if (message.id === undefined || isReply(message) === (from === "client")) return undefined;
    const key = `${scope} ${message.id}`;
    if (from === "client") return void remember(this.#requests, key, this.#readRequest(heard));
    const request = this.#requests.get(key);
    this.#requests.delete(key);
    return request && this.#readReply(request, heard);
  }

  /** The calls that will now get no reply, since their process or their stream has ended. */
  end(scope: string, failure: string, time: number): FinishedCall[] {
    const keys = [...this.#requests.keys()].filter((key) => key.startsWith(`${scope} `));
    return keys.flatMap((key) => {
      const call = this.#requests.get(key)?.call;
      this.#requests.delete(key);
      return call ? [{ ...call, failure, elapsedMs: time - call.time }] : [];
    });
  }

  /** The server as a tool list. */
  snapshot(protocol = this.#protocol, tools = [...this.tools.values()]): string {
    return snapshotText(protocol, this.#introduction, tools);
  }

  /** Takes in what `snapshot` gave. */
  learnSnapshot(snapshot: Uint8Array): void {
    const members = membersOf(snapshot);
    this.#learnServer("", members);
    this.#learnTools(members);
  }

  /** The request stays known, so that a reply that crosses the cancellation is not taken for one with a wrong id. */
  #cancel({ scope, time, message }: Overheard): FinishedCall | undefined {
    const params = membersOf(message.members.get("params"));
    const request = this.#requests.get(`${scope} ${textOf(params.get("requestId"))}`);
    const call = request?.call;
    if (!call) return undefined;
    request.call = undefined;
    const reason = stringIn(params.get("reason"));
    return {
      ...call,
      failure: `The client cancelled the call${reason ? `: ${reason}` : "."}`,
      elapsedMs: time - call.time,
    };
  }

  #readRequest({ scope, time, message, protocol: declared }: Overheard): Request {
    const { method = "", members } = message;
    const params = membersOf(members.get("params"));
    const stated = stringIn(membersOf(params.get("_meta")).get(VERSION_KEY)) ?? declared;
    const protocol = stated ?? this.#protocols.get(scope) ?? this.#protocol;
    if (method.startsWith("tools/")) this.#protocol = protocol;
    if (method === "tasks/get" || method === "tasks/result") return { method, taskId: stringIn(params.get("taskId")) };
    if (method !== "tools/call") return { method };
    const tool = stringIn(params.get("name")) ?? "";
    const call = { tool, argumentsText: textOf(params.get("arguments")) || "{}", protocol, time };
    return { method, call, asTask: params.has("task") };
  }

  #readReply(request: Request, { scope, time, message }: Overheard): FinishedCall | undefined {
    const { method, taskId } = request;
    if (method === "tools/list") this.#learnTools(resultOf(message));
    if (method === "initialize" || method === "server/discover") this.#learnServer(scope, resultOf(message));
    const call = request.call ?? (taskId === undefined ? undefined : this.#tasks.get(taskId));
    const reply = call && this.#finalReply(request, call, message);
    if (!call || !reply) return undefined;
    this.#tasks.delete(taskId);
    return { ...call, reply, elapsedMs: time - call.time };
  }

  /** A task's handle, its status and a request for input are all replies, but not the call's. */
  #finalReply({ method, asTask }: Request, call: Started, reply: Envelope): Envelope | undefined {
    const stateless = isStateless(call.protocol);
    if (method === "tasks/get") return stateless ? taskOutcome(reply) : undefined;
    if (!stateless && !asTask) return reply;
    const result = resultOf(reply);
    const type = stringIn(result.get("resultType"));
    const task = type === "task" ? result : membersOf(asTask ? result.get("task") : undefined);
    if (task.has("taskId")) return void remember(this.#tasks, stringIn(task.get("taskId")), call);
    return type === "input_required" ? undefined : reply;
  }

  #learnTools(result: Map<string, Uint8Array>): void {
    for (const tool of itemsOf(result.get("tools")) ?? []) {
      const name = stringIn(membersOf(tool).get("name"));
      if (name !== undefined) this.tools.set(name, tool);
    }
  }

  #learnServer(scope: string, result: Map<string, Uint8Array>): void {
    if (result.size === 0) return;
    this.#introduction = introductionIn(result);
    const protocol = stringIn(result.get("protocolVersion"));
    if (protocol === undefined) return;
    this.#protocol = protocol;
    remember(this.#protocols, scope, protocol);
  }
}

function remember<Key, Value>(map: Map<Key, Value>, key: Key, value: Value): void {
  map.set(key, value);
  if (map.size > MOST_OPEN) map.delete(map.keys().next().value as Key);
}
