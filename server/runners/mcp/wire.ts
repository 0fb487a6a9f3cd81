import type { JSONRPCMessage } from "@modelcontextprotocol/client";
import { stringifyJson } from "../../../app/core/json/text.ts";
import { type Envelope, envelopeFault } from "../../../app/core/mcp/envelope.ts";
import { tally, warningFinding, wrongId } from "../../../app/core/mcp/faults.ts";
import { withoutLastWords } from "../../../app/core/mcp/last-words.ts";
import { isReply } from "../../../app/core/mcp/messages.ts";
import type { Channel } from "../../../app/core/mcp/model.ts";
import type { Finding } from "../../../app/core/model.ts";
import { Masker } from "../../../app/core/secrets/masker.ts";
import { allowance, Clock } from "./clock.ts";
import { Failure, type McpHooks } from "./model.ts";
import { errorStandIn, HANDSHAKES, incomingStandIn, negotiationStandIn, standIn, withRealId } from "./stand-ins.ts";

type Request = { id: string | number; method: string; giveUp?: NodeJS.Timeout };

/** How long the right reply may still take after one with an id that was never sent. */
const WRONG_ID_GRACE_MS = 1500;
const REMEMBERED_IDS = 200;
/** Nothing waits for these, so some can be dropped. */
const CHATTER = ["notifications/progress", "notifications/message"];
const CHATTER_PER_SECOND = 1000;
const CHATTER_FLOOD = warningFinding(
  "message-flood",
  `The server sends more than ${CHATTER_PER_SECOND} progress or log messages a second. The excess is dropped.`,
  "Report progress a few times a second, not once for each item.",
);

/** Sees every message of one connection, whatever the transport: keeps replies exact, and notes what is wrong. */
export class Wire {
  readonly clock = new Clock();
  readonly findings: Finding[] = [];
  /** Hands a message to the SDK. */
  deliver: (message: JSONRPCMessage) => void = () => {};
  /** The last reply to `initialize` or `server/discover`. */
  greeting: Envelope | undefined;
  /** The end of what the server has written to stderr. */
  stderrTail = () => "";
  hasSent = false;
  /** Called when the server is gone, to end what still waits for it. */
  cleanUp: () => void = () => {};
  /** Masks the server's secrets in its logs before a finding cuts them short: half a secret is found by no mask. */
  readonly hide: (text: string) => string;
  /** Why the server is gone. */
  lost: Finding | undefined;

  readonly #hooks: McpHooks;
  readonly #waiting = new Map<string, Request>();
  /** Recent ids, and whether a reply to each may still come. */
  readonly #past = new Map<string, "cancelled" | "answered">();
  readonly #outcomes = new Map<string, Envelope | Failure>();
  readonly #chatterFits = allowance(CHATTER_PER_SECOND);
  #flooded = false;
  #unreported: Finding[] = [];

  constructor(hooks: McpHooks, secrets: string[]) {
    this.hide = new Masker(secrets).text;
    this.#hooks = hooks;
  }

  log(channel: Channel, content: Uint8Array | string): void {
    this.#hooks.onTraffic?.(channel, typeof content === "string" ? Buffer.from(content) : content);
  }

  /** Notes a fault of the connection. */
  report(finding: Finding): void {
    tally(this.findings, finding);
    this.#hooks.onFinding?.(finding);
  }

  /** Notes a fault that is also shown with the next reply. */
  notice(finding: Finding): void {
    this.report(finding);
    tally(this.#unreported, finding);
  }

  takeNoticed(): Finding[] {
    return this.#unreported.splice(0);
  }

  /** Takes note of an outgoing message, and returns its text with every number exact. */
  send(message: JSONRPCMessage): string {
    if ("method" in message && "id" in message) {
      this.#waiting.set(JSON.stringify(message.id), { id: message.id, method: message.method });
    } else if ("method" in message && message.method === "notifications/cancelled") {
      this.forget(JSON.stringify(message.params?.requestId));
    }
    const text = stringifyJson(withRealId(message));
    this.hasSent = true;
    this.log("sent", text);
    return text;
  }

  /** What the SDK gets in place of these messages. */
  receive(envelopes: Envelope[]): JSONRPCMessage[] {
    return envelopes.flatMap((envelope) => {
      if (this.#isExcess(envelope)) return [];
      this.log("received", envelope.bytes);
      return isReply(envelope) ? this.#receiveReply(envelope) : incomingStandIn(envelope);
    });
  }

  /** The reply that a stand-in names. */
  take(id: string): Envelope {
    const outcome = this.#outcomes.get(id);
    this.#outcomes.delete(id);
    if (outcome === undefined || outcome instanceof Failure) throw outcome ?? new Error(`No reply ${id} was kept.`);
    return outcome;
  }

  methodOf(id: string | undefined): string | undefined {
    return id && this.#waiting.get(id)?.method;
  }

  /** Stops waiting for a reply, which may yet come. */
  forget(id: string): void {
    if (this.#waiting.has(id)) this.#settle(id, "cancelled");
  }

  /** Ends a request that will get no reply. */
  fail(id: string, why: Finding): void {
    const request = this.#waiting.get(id);
    if (!request) return;
    this.#settle(id, "cancelled");
    if (isForSdk(request.method)) this.deliver(errorStandIn(request.id, why.message, undefined, new Failure(why)));
    else {
      this.#outcomes.set(id, new Failure(why));
      this.deliver(standIn(request.id));
    }
  }

  failAll(why: Finding): void {
    for (const id of [...this.#waiting.keys()]) this.fail(id, why);
  }

  /** The server is gone, and not because it was told to go. */
  lose(why: Finding): void {
    if (this.lost) return;
    this.lost = why;
    this.log("note", withoutLastWords(why.message));
    this.failAll(why);
    this.cleanUp();
    this.#hooks.onLost?.(why);
  }

  #isExcess({ id, method = "" }: Envelope): boolean {
    if (id !== undefined || !CHATTER.includes(method) || this.#chatterFits(1)) return false;
    if (!this.#flooded) this.notice(CHATTER_FLOOD);
    this.#flooded = true;
    return true;
  }

  #receiveReply(reply: Envelope): JSONRPCMessage[] {
    const id = this.#requestAnsweredBy(reply);
    const request = id && this.#waiting.get(id);
    if (!request) return [];
    this.#settle(id, "answered");
    const fault = envelopeFault(reply, request.method);
    if (fault && fault !== reply.unreadable) this.report(fault);
    if (HANDSHAKES.includes(request.method)) this.greeting = reply;
    if (isForSdk(request.method)) return [negotiationStandIn(request.id, request.method, reply)];
    this.#outcomes.set(id, reply);
    return [standIn(request.id)];
  }

  #requestAnsweredBy({ id = "", members }: Envelope): string | undefined {
    if (this.#waiting.has(id)) return id;
    if (this.#past.get(id) === "cancelled") return undefined;
    const awaited = [...this.#waiting].filter(([, { method }]) => method !== "subscriptions/listen");
    const [only] = awaited.length === 1 ? awaited : [];
    // An older server may refuse the probe without reading its id.
    if (only?.[1].method === "server/discover" && members.has("error")) return only[0];

    const finding = wrongId(
      id || undefined,
      awaited.map(([key]) => key),
    );
    this.notice({ ...finding, severity: "warning" });
    const unquoted = id.replaceAll('"', "");
    if (this.#waiting.has(unquoted)) return unquoted;
    // An error with no id is what a server says to a notification that it mistook for a request.
    const mayAnswerNotification = members.has("error") && (id === "" || id === "null");
    if (only && !this.#past.has(id) && !mayAnswerNotification) {
      only[1].giveUp ??= setTimeout(() => this.fail(only[0], finding), WRONG_ID_GRACE_MS);
    }
    return undefined;
  }

  #settle(id: string, how: "cancelled" | "answered"): void {
    clearTimeout(this.#waiting.get(id)?.giveUp);
    this.#waiting.delete(id);
    this.#past.set(id, how);
    const [oldest = ""] = this.#past.keys();
    if (this.#past.size > REMEMBERED_IDS) this.#past.delete(oldest);
  }
}

const isForSdk = (method: string) => HANDSHAKES.includes(method) || method === "subscriptions/listen";
