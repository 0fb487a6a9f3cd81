import type { Conversation, FinishedCall } from "../../app/core/mcp/conversation.ts";
import { type Envelope, envelopeFault } from "../../app/core/mcp/envelope.ts";
import { membersOf, stringIn, textOf } from "../../app/core/mcp/skim.ts";
import type { Finding, Tool } from "../../app/core/model.ts";
import { messageOf } from "../../app/core/problem.ts";
import { replaceSecretArguments } from "../../app/core/secrets/arguments.ts";
import { MASK } from "../../app/core/secrets/mask.ts";
import { loadSource, type Source } from "../../app/core/sources/load.ts";
import { viewOf } from "../../app/core/sources/select.ts";
import { contractFor } from "../../app/core/verdict/contract.ts";
import type { JudgeOptions, ReplyHead, Verdict } from "../../app/core/verdict/model.ts";
import { judgeInTime } from "../session/judge.ts";

export type AnsweredCall = Extract<FinishedCall, { reply: Envelope }>;

type Loaded = { source: Source; tool: Tool };

const UNLISTED = Buffer.from('{"name":"unlisted","inputSchema":{"type":"object"}}');

/** Judges calls by the definitions that the server last listed. Each tool is loaded alone, when it is first called. */
export class CallJudge {
  readonly #conversation: Conversation;
  readonly #options: JudgeOptions;
  readonly #hide: (text: string) => string;
  readonly #loaded = new WeakMap<Uint8Array, Map<string | undefined, Promise<Loaded>>>();

  constructor(conversation: Conversation, options: JudgeOptions, hide: (text: string) => string) {
    this.#hide = hide;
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

  /** A client's message with each password or `writeOnly` argument masked in its own field, and those values. */
  async withoutSecrets(text: string, { method, members }: Envelope): Promise<{ text: string; secrets: string[] }> {
    const secrets: string[] = [];
    const hide = (secret: string) => {
      secrets.push(secret);
      return MASK;
    };
    const params = membersOf(members.get("params"));
    const definition =
      method === "tools/call" ? this.#conversation.tools.get(stringIn(params.get("name")) ?? "") : undefined;
    const { source, tool } = await this.#load(definition ?? UNLISTED).catch(() => this.#load(UNLISTED));
    const given = textOf(params.get("arguments"));
    const view = definition && viewOf(source, { tool: tool.id, side: "input" });
    const bySchema = given ? text.replace(given, () => replaceSecretArguments(given, tool, view, hide)) : text;
    return { text: replaceSecretArguments(bySchema, tool, undefined, hide), secrets };
  }

  async #judge({ reply, protocol }: AnsweredCall, definition: Uint8Array | undefined): Promise<Verdict> {
    const { source, tool } = await this.#load(definition ?? UNLISTED, protocol);
    const head: ReplyHead = { kind: "mcp", protocol, findings: [envelopeFault(reply, "tools/call") ?? []].flat() };
    const contract = contractFor(source, { tool: tool.id }, head);
    const text = textOf(reply.bytes);
    const verdict = judgeInTime(contract, head, text, this.#options);
    const { outcome } = verdict;
    if (!definition && outcome === "unchecked") {
      return { outcome, reason: "The client has not listed this tool, so its schema is unknown.", findings: [] };
    }
    const masked = outcome === "invalid" || outcome === "tool-error" ? this.#hide(text) : text;
    return masked === text ? verdict : reworded(verdict, judgeInTime(contract, head, masked, this.#options));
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

/** A message quotes only the start of a value, and no mask finds half a secret. So its words come from the masked reply. */
function reworded({ outcome, findings }: Verdict, masked: Verdict): Verdict {
  const keyOf = ({ rule, dataPointers }: Finding) => `${rule} ${dataPointers?.[0]}`;
  const twins = new Map(masked.findings.map((finding) => [keyOf(finding), finding]));
  const withheld = { message: "A value that holds a secret breaks this rule.", hint: undefined };
  return {
    outcome,
    reason: masked.outcome === outcome ? masked.reason : undefined,
    findings: findings.map((finding) => twins.get(keyOf(finding)) ?? { ...finding, ...withheld }),
  };
}
