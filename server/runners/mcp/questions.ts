import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { type Client, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/client";
import { percentDecode } from "../../../app/core/call/encode.ts";
import { parseJson, stringifyJson } from "../../../app/core/json/text.ts";
import { asObject, asText, type Json, type JsonObject, setOwn } from "../../../app/core/json/value.ts";
import { defaultsOf } from "../../../app/core/mcp/elicitation.ts";
import { declined, errorFinding, warningFinding } from "../../../app/core/mcp/faults.ts";
import type { Question } from "../../../app/core/mcp/model.ts";
import { Failure, type McpHooks } from "./model.ts";
import type { Wire } from "./wire.ts";

/** A question covers the page, so a server that never stops asking would keep the user from Cancel and Restart. */
const MOST_REFUSALS = 5;
const TOO_MANY_QUESTIONS = warningFinding(
  "endless-input",
  `The server went on asking after ${MOST_REFUSALS} questions in a row got no answer. Until the next call, its questions are cancelled unseen.`,
  'Take "decline" and "cancel" as final.',
);

/** Answers what a server asks of the client: puts elicitations to the user, lists the roots, and declines the rest. */
export class Questions {
  readonly #wire: Wire;
  readonly #ask: McpHooks["ask"];
  readonly #roots: JsonObject[];
  #calls = 0;
  #refusals = 0;
  #idle = new AbortController();

  constructor(wire: Wire, ask: McpHooks["ask"], roots: string[]) {
    this.#wire = wire;
    this.#ask = ask;
    this.#roots = roots.map(rootOf);
  }

  /** Before 2026, questions come as requests. The fallback handler gets them unchecked, so a slip hides none. */
  serve(client: Client): void {
    client.fallbackRequestHandler = async ({ method, params }, { mcpReq }) => {
      const answer = this.#answer(method, params as Json, mcpReq.signal);
      if (answer) return answer;
      this.#wire.notice(declined(method));
      throw new ProtocolError(ProtocolErrorCode.MethodNotFound, `Outshape does not serve ${method}`);
    };
  }

  /** Such a request does not say which call it serves, so it is withdrawn when the last call ends. */
  async during<T>(call: () => Promise<T>): Promise<T> {
    this.#calls += 1;
    this.#refusals = 0;
    try {
      return await call();
    } finally {
      if (--this.#calls === 0) this.withdrawAll();
    }
  }

  withdrawAll(): void {
    this.#idle.abort();
    this.#idle = new AbortController();
  }

  /** From 2026, they come in a result. There is no way to refuse one that is not an elicitation but to stop. */
  async answerAll(requests: Json | undefined, signal: AbortSignal): Promise<JsonObject> {
    const responses: JsonObject = {};
    for (const [key, request] of Object.entries(asObject(requests))) {
      const method = asText(asObject(request).method) ?? "a request without a method";
      const answer = this.#answer(method, asObject(request).params, signal);
      if (!answer) {
        const { rule, message, hint } = declined(method);
        throw new Failure(errorFinding(rule, message, hint));
      }
      setOwn(responses, key, await answer);
    }
    return responses;
  }

  #answer(method: string, params: Json | undefined, signal: AbortSignal): Promise<JsonObject> | JsonObject | undefined {
    if (method === "elicitation/create") return this.elicit(params, signal);
    return method === "roots/list" && this.#roots.length > 0 ? { roots: this.#roots } : undefined;
  }

  async elicit(params: Json | undefined, signal: AbortSignal): Promise<JsonObject> {
    const ask = this.#ask;
    if (!ask) {
      this.#wire.notice(declined("elicitation/create"));
      return { action: "decline" };
    }
    if (this.#refusals >= MOST_REFUSALS) {
      this.#wire.notice(TOO_MANY_QUESTIONS);
      this.withdrawAll();
      return { action: "cancel" };
    }
    const request = asObject(params);
    const withdrawn = AbortSignal.any([signal, this.#idle.signal]);
    const { action, contentText } = await this.#wire.clock.stopFor(() => ask(questionIn(request), withdrawn));
    this.#refusals = action === "accept" ? 0 : this.#refusals + 1;
    if (action !== "accept" || request.mode === "url") return { action };
    // A form starts with the defaults, so one that its answer lacks was taken out on purpose.
    const content = contentText === undefined ? defaultsOf(request.requestedSchema) : asObject(parseJson(contentText));
    return { action, content };
  }
}

function rootOf(root: string): JsonObject {
  const uri = /^file:/i.test(root) ? root : pathToFileURL(root).href;
  return { uri, name: percentDecode(basename(uri)) };
}

function questionIn({ mode, message, url, requestedSchema }: JsonObject): Question {
  const text = asText(message) ?? "";
  if (mode === "url") return { mode, message: text, url: asText(url) ?? "" };
  return { mode: "form", message: text, schemaText: stringifyJson(asObject(requestedSchema)) };
}
