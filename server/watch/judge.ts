import type { Conversation, FinishedCall } from "../../app/core/mcp/conversation.ts";
import { type Envelope, envelopeFault } from "../../app/core/mcp/envelope.ts";

import type { Tool } from "../../app/core/model.ts";
import { messageOf } from "../../app/core/problem.ts";
import type { ToolViews } from "../../app/core/secrets/protocol.ts";
import { loadSource, type Source } from "../../app/core/sources/load.ts";
import { viewOf } from "../../app/core/sources/select.ts";
import { contractFor } from "../../app/core/verdict/contract.ts";
import { decodeReply } from "../../app/core/verdict/decode.ts";
import type { JudgeOptions, Verdict } from "../../app/core/verdict/model.ts";
import { judgeInTime } from "../session/judge.ts";

export type AnsweredCall = Extract<FinishedCall, { reply: Envelope }>;

type Loaded = { source: Source; tool: Tool };

const UNLISTED = Buffer.from('{"name":"unlisted","inputSchema":{"type":"object"}}');

/** Judges calls by the definitions that the server last listed. Each tool is loaded alone, when it is first called. */
export class CallJudge {
  readonly #conversation: Conversation;
  readonly #options: JudgeOptions;
  readonly #loaded = new WeakMap<Uint8Array, Map<string | undefined, Promise<Loaded>>>();

  constructor(conversation: Conversation, options: JudgeOptions) {
    this.#conversation = conversation;
    this.#options = options;
  }

  /** Takes the tool's definition now, and returns the work of judging, to be done when there is time. */
  prepare(call: AnsweredCall): () => Promise<Verdict> {
    const definition = this.#conversation.tools.get(call.tool);
    return () =>
      this.#judge(call, definition).catch(
        (error: unknown): Verdict => ({ outcome: "unchecked", reason: messageOf(error), findings: [] }),
      );
  }

  /** A tool's schemas, which say what else is a secret than names and shapes do. */
  async viewsOf(name: string | undefined): Promise<ToolViews> {
    const definition = name === undefined ? undefined : this.#conversation.tools.get(name);
    const loaded = definition && (await this.#load(definition).catch(() => undefined));
    if (!loaded) return {};
    const { source, tool } = loaded;
    const [input, output] = (["input", "output"] as const).map((side) => viewOf(source, { tool: tool.id, side }));
    return { input, output };
  }

  async #judge({ reply, protocol }: AnsweredCall, definition: Uint8Array | undefined): Promise<Verdict> {
    const { source, tool } = await this.#load(definition ?? UNLISTED, protocol);
    const findings = [envelopeFault(reply, "tools/call") ?? []].flat();
    const { head, text } = decodeReply({ kind: "mcp", protocol, findings }, reply.bytes);
    const contract = contractFor(source, { tool: tool.id }, head);
    const verdict = judgeInTime(contract, head, text, this.#options);
    if (definition || verdict.outcome !== "unchecked") return verdict;
    return {
      outcome: "unchecked",
      reason: "The client has not listed this tool, so its schema is unknown.",
      findings: [],
    };
  }

  #load(definition: Uint8Array, protocol?: string): Promise<Loaded> {
    const byProtocol = this.#loaded.get(definition) ?? new Map<string | undefined, Promise<Loaded>>();
    const loaded =
      byProtocol.get(protocol) ??
      loadSource({ name: "tools/list", text: this.#conversation.snapshot(protocol, [definition]) }).then((source) => ({
        source,
        tool: source.catalog.tools[0] as Tool,
      }));
    this.#loaded.set(definition, byProtocol.set(protocol, loaded));
    return loaded;
  }
}
