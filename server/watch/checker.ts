import { setImmediate as nextTurn } from "node:timers/promises";
import { LIMITS } from "../../app/core/limits.ts";
import { Conversation, type Overheard } from "../../app/core/mcp/conversation.ts";
import { envelopeFault, readEnvelopes } from "../../app/core/mcp/envelope.ts";
import { STDERR_FLOOD, tooLarge, wrongId } from "../../app/core/mcp/faults.ts";
import { isReply } from "../../app/core/mcp/messages.ts";
import { plural } from "../../app/core/text/phrases.ts";
import { allowance } from "../runners/mcp/clock.ts";
import { readStdoutLine } from "../runners/mcp/stdout.ts";
import { type Framer, framerFor } from "./framing.ts";
import { type AnsweredCall, CallJudge } from "./judge.ts";
import type { CheckerReply, CheckerSettings, Observation, StreamHead } from "./model.ts";
import { Recorder } from "./recorder.ts";
import { Reporter, summaryOf } from "./reporter.ts";

const LOG_BYTES_PER_SECOND = 2 ** 18;
/** What recording a line costs besides its text. */
const LINE_BYTES = 80;

/** Reads the copied traffic: records it in order, and judges each call when nothing waits to be recorded. */
export class Checker {
  readonly #conversation = new Conversation();
  readonly #streams = new Map<number, Framer>();
  /** The scope of each SSE stream, by the path that its client posts to. */
  readonly #endpoints = new Map<string | undefined, string>();
  readonly #reporter: Reporter;
  readonly #logFits = allowance(LOG_BYTES_PER_SECOND);
  readonly #backlog: Int32Array;
  readonly #reply: (reply: CheckerReply) => void;
  readonly #recorder: Recorder;
  readonly #judge: CallJudge;
  readonly #hide = (text: string) => this.#recorder.mask(text);
  #time = 0;
  #reading: Promise<unknown> = Promise.resolve();
  #judging: Promise<unknown> = Promise.resolve();

  constructor({ recording, secrets, formats, backlog }: CheckerSettings, reply: (reply: CheckerReply) => void) {
    this.#backlog = backlog;
    this.#reply = reply;
    this.#judge = new CallJudge(this.#conversation, { formats }, this.#hide);
    this.#reporter = new Reporter((text) => reply({ type: "report", text: this.#hide(text) }));
    this.#recorder = new Recorder(recording?.descriptor, (why) =>
      this.#reporter.say(`Recording to ${recording?.path} has stopped: ${why}`),
    );
    this.#recorder.learn(secrets);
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
        Atomics.sub(this.#backlog, 0, observation.bytes.length);
        framer?.write(Buffer.from(observation.bytes.buffer));
      } else if (this.#streams.delete(observation.stream)) framer?.end();
    }
  }

  #inOrder(work: () => unknown): void {
    this.#reading = this.#reading.then(work).catch((error) => this.#reporter.ownFault(error));
  }

  #endScope({ scope, why, time }: { scope: string; why: string; time: number }): void {
    const calls = this.#conversation.end(scope, why, time);
    if (calls.length > 0) this.#recorder.write({ time, scope, channel: "note", text: why, ends: true });
    for (const { tool } of calls) this.#reporter.say(`${tool}: failed. ${why}`);
  }

  #open(stream: number, given: StreamHead): void {
    const head = { ...given, scope: this.#endpoints.get(given.path) ?? given.scope };
    this.#recorder.learn(head.secrets ?? []);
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
    const record = (text: string, on = channel) => this.#recorder.write({ time, scope, channel: on, text, protocol });
    if (channel !== "sent" && channel !== "received") return record(bytes.toString());
    const isStdout = channel === "received" && framing === "lines";
    const { envelopes, stray, finding } = isStdout
      ? readStdoutLine(bytes, this.#hide)
      : { envelopes: readEnvelopes(bytes), stray: undefined, finding: undefined };
    if (finding) this.#reporter.once(finding);
    if (stray && this.#logFits(stray.length + LINE_BYTES)) record(stray.toString(), "stdout");
    if (!isStdout && envelopes.length === 0)
      record(`${plural(bytes.length, "byte")} that are no JSON-RPC message were ${channel}.`, "note");

    for (const message of envelopes) {
      const decode = () => Buffer.from(message.bytes.buffer, message.bytes.byteOffset, message.bytes.length).toString();
      if (channel === "sent") {
        const { text, secrets } = await this.#judge.withoutSecrets(decode(), message);
        this.#recorder.learn(secrets);
        record(text);
      } else if (this.#recorder.isOn) record(decode());
      this.#follow({ scope, time, protocol, message, from: channel === "sent" ? "client" : "server" });
    }
  }

  #follow(heard: Overheard): void {
    const { from, message, scope } = heard;
    const method = this.#conversation.methodFor(heard);
    const call = this.#conversation.hear(heard);
    if (call && "reply" in call) this.#judgeLater(scope, call);
    if (call || from === "client" || !isReply(message)) return;
    const fault = method ? envelopeFault(message, method) : message.members.has("result") && wrongId(message.id, []);
    if (fault) this.#reporter.once(fault);
  }

  #judgeLater(scope: string, call: AnsweredCall): void {
    const judge = this.#judge.prepare(call);
    const { length } = call.reply.bytes;
    Atomics.add(this.#backlog, 0, length);
    const work = async () => {
      await nextTurn();
      const verdict = await judge();
      Atomics.sub(this.#backlog, 0, length);
      this.#recorder.write({ scope, id: call.reply.id ?? "", outcome: verdict.outcome, summary: summaryOf(verdict) });
      this.#reporter.verdict(call.tool, verdict);
    };
    this.#judging = this.#judging.then(work).catch((error) => this.#reporter.ownFault(error));
  }
}
