import { setImmediate as nextTurn } from "node:timers/promises";
import { LIMITS } from "../../app/core/limits.ts";
import { Conversation, type FinishedCall, type Overheard } from "../../app/core/mcp/conversation.ts";
import { envelopeFault, readEnvelopes } from "../../app/core/mcp/envelope.ts";
import { STDERR_FLOOD, tooLarge, wrongId } from "../../app/core/mcp/faults.ts";
import { isReply } from "../../app/core/mcp/messages.ts";
import { membersOf, stringIn } from "../../app/core/mcp/skim.ts";
import { Masker } from "../../app/core/secrets/masker.ts";
import { plural } from "../../app/core/text/phrases.ts";
import { allowance } from "../runners/mcp/clock.ts";
import { readStdoutLine } from "../runners/mcp/stdout.ts";
import { type Framer, framerFor } from "./framing.ts";
import { type AnsweredCall, CallJudge } from "./judge.ts";
import { type CheckerReply, type CheckerSettings, Count, type Observation, type StreamHead } from "./model.ts";
import { Recorder } from "./recorder.ts";
import { Reporter, summaryOf } from "./reporter.ts";

const LOG_BYTES_PER_SECOND = 2 ** 18;
/** What recording a line costs besides its text. */
const LINE_BYTES = 80;
/** A watch may run for weeks. Past this many secrets it keeps the newer half, and those that it started with. */
const MOST_SECRETS = 40_000;

/** Reads the copied traffic: records it in order, and judges each call when nothing waits to be recorded. */
export class Checker {
  readonly #conversation = new Conversation();
  readonly #streams = new Map<number, Framer>();
  /** The scope of each SSE stream, by the path that its client posts to. */
  readonly #endpoints = new Map<string | undefined, string>();
  readonly #reporter: Reporter;
  readonly #logFits = allowance(LOG_BYTES_PER_SECOND);
  readonly #counts: Int32Array;
  readonly #reply: (reply: CheckerReply) => void;
  readonly #recorder: Recorder;
  readonly #judge: CallJudge;
  readonly #firstSecrets: string[];
  #masker: Masker;
  #time = 0;
  #reading: Promise<unknown> = Promise.resolve();
  #judging: Promise<unknown> = Promise.resolve();

  constructor({ recording, secrets, formats, counts }: CheckerSettings, reply: (reply: CheckerReply) => void) {
    this.#counts = counts;
    this.#firstSecrets = secrets;
    this.#masker = new Masker(secrets);
    this.#reply = reply;
    this.#judge = new CallJudge(this.#conversation, { formats });
    this.#reporter = new Reporter((text) => reply({ type: "report", text: this.#masker.known(text) }));
    this.#recorder = new Recorder(recording?.descriptor, (why) =>
      this.#reporter.say(`Recording to ${recording?.path} has stopped: ${why}`),
    );
  }

  observe(observation: Observation): void {
    if (observation.type === "finish") {
      void this.#reading.then(() => this.#judging).then(() => this.#reply({ type: "finished" }));
    } else if (observation.type === "open") this.#open(observation.stream, observation.head);
    else if (observation.type === "scope-end") this.#inOrder(() => this.#endScope(observation));
    else if (observation.type === "gap") {
      this.#streams.get(observation.stream)?.skip?.();
      this.#reporter.once(STDERR_FLOOD);
    } else {
      const framer = this.#streams.get(observation.stream);
      this.#time = observation.time;
      if (observation.type === "data") {
        const { length, buffer } = observation.bytes;
        framer?.write(Buffer.from(buffer));
        this.#inOrder(() => Atomics.sub(this.#counts, Count.unread, length));
      } else if (this.#streams.delete(observation.stream)) framer?.end();
    }
  }

  #inOrder(work: () => unknown): void {
    this.#reading = this.#reading.then(work).catch((error) => this.#reporter.ownFault(error));
  }

  #endScope({ scope, why, time }: { scope: string; why: string; time: number }): void {
    const calls = this.#conversation.end(scope, why, time);
    if (calls.length > 0)
      this.#recorder.write({ time, scope, channel: "note", text: this.#masker.text(why), ends: true });
    for (const { tool } of calls) this.#reporter.say(`${tool}: failed. ${why}`);
  }

  #open(stream: number, given: StreamHead): void {
    const head = { ...given, scope: this.#endpoints.get(given.path) ?? given.scope };
    this.#masker.learn(head.secrets ?? []);
    const framer = framerFor(head.framing, {
      onMessage: (bytes) => {
        if (head.channel === "stderr" && !this.#recorder.isOn) return;
        if (head.channel === "stderr" && !this.#logFits(bytes.length + LINE_BYTES))
          return this.#reporter.once(STDERR_FLOOD);
        const time = this.#time;
        this.#inOrder(() => this.#read(head, bytes, time));
      },
      onEndpoint: (address) => {
        if (!URL.canParse(address, `http://server${head.path}`)) return;
        const { pathname, search } = new URL(address, `http://server${head.path}`);
        this.#endpoints.set(pathname + search, head.scope);
      },
      onOverflow: () => this.#reporter.once(tooLarge(LIMITS.bytes)),
    });
    this.#streams.set(stream, framer);
  }

  async #read({ channel, framing, scope, protocol }: StreamHead, bytes: Buffer, time: number): Promise<void> {
    const write = (text: string, on = channel, after?: string) =>
      this.#recorder.write({ time, scope, channel: on, text, protocol, after });
    const record = (text: string, on = channel) => write(this.#masker.text(text), on);
    if (channel !== "sent" && channel !== "received") return record(bytes.toString());
    const isStdout = channel === "received" && framing === "lines";
    const { envelopes, stray, finding } = isStdout
      ? readStdoutLine(bytes, this.#masker.text)
      : { envelopes: readEnvelopes(bytes), stray: undefined, finding: undefined };
    if (finding) this.#reporter.once(finding);
    if (stray && this.#logFits(stray.length + LINE_BYTES)) record(stray.toString(), "stdout");
    if (!isStdout && envelopes.length === 0)
      record(`${plural(bytes.length, "byte")} that are no JSON-RPC message were ${channel}.`, "note");

    for (const message of envelopes) {
      const call = this.#follow({ scope, time, protocol, message, from: channel === "sent" ? "client" : "server" });
      const asked =
        message.method === "tools/call" ? stringIn(membersOf(message.members.get("params")).get("name")) : undefined;
      // Also without a recording: a report must not quote the secrets that a message holds.
      const { buffer, byteOffset, length } = message.bytes;
      const views = await this.#judge.viewsOf(asked ?? call?.tool);
      const after = message.unreadable && this.#masker.text(String(stray));
      write(this.#masker.message(Buffer.from(buffer, byteOffset, length).toString(), views), channel, after);
      if (call && "reply" in call) this.#judgeLater(scope, call);
    }
    if (this.#masker.size > MOST_SECRETS) {
      this.#masker = new Masker([...this.#firstSecrets, ...this.#masker.secrets.slice(-MOST_SECRETS / 2)]);
    }
  }

  /** Returns the call that the message ends. */
  #follow(heard: Overheard): FinishedCall | undefined {
    const { from, message } = heard;
    const method = this.#conversation.methodFor(heard);
    const call = this.#conversation.hear(heard);
    if (call || from === "client" || !isReply(message)) return call;
    const fault = method ? envelopeFault(message, method) : message.members.has("result") && wrongId(message.id, []);
    if (fault) this.#reporter.once(fault);
    return undefined;
  }

  #judgeLater(scope: string, call: AnsweredCall): void {
    const judge = this.#judge.prepare(call);
    const { length } = call.reply.bytes;
    // It knows this reply's secrets, which a later one may not.
    const masker = this.#masker;
    Atomics.add(this.#counts, Count.unjudgedBytes, length);
    Atomics.add(this.#counts, Count.unjudged, 1);
    const work = async () => {
      await nextTurn();
      const verdict = masker.verdict(await judge());
      this.#recorder.write({ scope, id: call.reply.id ?? "", outcome: verdict.outcome, summary: summaryOf(verdict) });
      this.#reporter.verdict(call.tool, verdict);
      Atomics.sub(this.#counts, Count.unjudgedBytes, length);
      Atomics.sub(this.#counts, Count.unjudged, 1);
    };
    this.#judging = this.#judging.then(work).catch((error) => this.#reporter.ownFault(error));
  }
}
