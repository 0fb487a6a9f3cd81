import { cached } from "../cached.ts";
import { webUrl } from "../call/server.ts";
import type { Finding, Tool } from "../model.ts";
import type { Source } from "../sources/source.ts";
import { plural } from "../text/phrases.ts";
import { BaseTally, bestDescribed } from "./bases.ts";
import type { EvidenceFile, Exchange, SeenCall } from "./exchange.ts";
import { Operations } from "./operations.ts";
import { callsIn } from "./seen-calls.ts";
import { Unmatched } from "./unmatched.ts";

/** The calls in recordings and HAR files, each with its tool in a source. None is held, so it is read anew each time. */
export class Evidence implements AsyncIterable<{ tool: Tool; exchange: Exchange }> {
  /** The calls of the latest reading. */
  matched = 0;

  readonly #files: EvidenceFile[];
  readonly #server: URL | undefined;
  readonly #operations: Operations;
  readonly #tools = new Map<string, Tool>();
  readonly #bases = new Map<EvidenceFile, Promise<Set<string>>>();
  #unmatched = new Unmatched();
  #bodiesLost = 0;

  /** With `server`, only the HTTP calls under that URL count. */
  constructor(source: Source, files: EvidenceFile[], { server }: { server?: string } = {}) {
    this.#files = files;
    this.#server = server ? webUrl(server.includes("://") ? server : `http://${server}`) : undefined;
    this.#operations = new Operations(source);
    for (const tool of source.catalog.tools) this.#tools.set(tool.id, tool);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<{ tool: Tool; exchange: Exchange }> {
    this.matched = this.#bodiesLost = 0;
    this.#unmatched = new Unmatched();
    for (const file of this.#files) {
      for await (const seen of callsIn(file)) {
        const { bodyLost, ...exchange } = seen;
        const named = this.#toolNamedIn(exchange);
        const match = named ? undefined : await this.#operationOf(seen, file);
        const tool = named ?? match?.tool;
        if (!tool) this.#unmatched.add(exchange);
        else if (bodyLost) this.#bodiesLost += 1;
        else {
          this.matched += 1;
          if (match) exchange.argumentsText ??= this.#operations.argumentsOf(match, exchange.request?.text);
          yield { tool, exchange };
        }
      }
    }
  }

  /** What the latest reading left out. */
  findings(): Finding[] {
    const count = this.#bodiesLost;
    const lost: Finding = {
      rule: "body-not-saved",
      severity: "warning",
      message: `${plural(count, "reply", "replies")} could not be judged, since the HAR file lacks the whole body.`,
      hint: "Save the HAR file with content. A browser drops bodies when the page is left, and Firefox cuts them at 1 MB.",
      count,
    };
    return [...this.#unmatched.findings(), ...(count > 0 ? [lost] : [])];
  }

  #toolNamedIn({ toolId, http, head }: Exchange): Tool | undefined {
    const tool = toolId === undefined ? undefined : this.#tools.get(toolId);
    const isSameKind = tool?.kind === (http ? "http" : head.kind) || (head.kind === "failed" && !http);
    return isSameKind && (tool?.kind !== "http" || tool.method === (http?.method ?? tool.method)) ? tool : undefined;
  }

  async #operationOf(seen: SeenCall, file: EvidenceFile) {
    const matches = this.#operations.matches(seen, this.#server);
    const best = bestDescribed(matches);
    if (!best || best.described === "whole" || seen.toolId !== undefined) return best;
    const bases = await cached(this.#bases, file, () => this.#basesIn(file));
    return bestDescribed(matches.filter(({ base }) => bases.has(base)));
  }

  async #basesIn(file: EvidenceFile): Promise<Set<string>> {
    const tally = new BaseTally();
    for await (const seen of callsIn(file)) {
      for (const match of this.#operations.matches(seen, this.#server)) tally.add(match, seen.head);
    }
    return tally.chosen();
  }
}
