import { cached } from "../cached.ts";
import { webUrl } from "../call/server.ts";
import type { Finding, Tool } from "../model.ts";
import type { Source } from "../sources/source.ts";
import { listOf, plural } from "../text/phrases.ts";
import { BaseTally, bestDescribed } from "./bases.ts";
import type { EvidenceFile, Exchange, SeenCall } from "./exchange.ts";
import { Operations } from "./operations.ts";
import { callsIn } from "./seen-calls.ts";

const MOST_NAMED = 5;

/** The calls in recordings and HAR files, each with its tool in a source. None is held, so it is read anew each time. */
export class Evidence implements AsyncIterable<{ tool: Tool; exchange: Exchange }> {
  /** Counts of the latest reading. */
  matched = 0;
  unmatched = 0;
  bodiesLost = 0;

  readonly #files: EvidenceFile[];
  readonly #server: URL | undefined;
  readonly #operations: Operations;
  readonly #tools = new Map<string, Tool>();
  readonly #bases = new Map<EvidenceFile, Promise<Set<string>>>();
  readonly #strangers = new Set<string>();

  /** With `server`, only the HTTP calls under that URL count. */
  constructor(source: Source, files: EvidenceFile[], { server }: { server?: string } = {}) {
    this.#files = files;
    this.#server = server ? webUrl(server.includes("://") ? server : `http://${server}`) : undefined;
    this.#operations = new Operations(source);
    for (const tool of source.catalog.tools) this.#tools.set(tool.id, tool);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<{ tool: Tool; exchange: Exchange }> {
    this.matched = this.unmatched = this.bodiesLost = 0;
    for (const file of this.#files) {
      for await (const seen of callsIn(file)) {
        const { requestText, bodyLost, ...exchange } = seen;
        const named = this.#toolNamedIn(exchange);
        const match = named ? undefined : await this.#operationOf(seen, file);
        const tool = named ?? match?.tool;
        if (!tool) this.#countUnmatched(exchange);
        else if (bodyLost) this.bodiesLost += 1;
        else {
          this.matched += 1;
          if (match) exchange.argumentsText ??= this.#operations.argumentsOf(match, requestText);
          yield { tool, exchange };
        }
      }
    }
  }

  /** What the latest reading left out. */
  findings(): Finding[] {
    const { unmatched, bodiesLost } = this;
    const findings: Finding[] = [
      {
        rule: "unmatched-call",
        severity: "warning",
        message: `${plural(unmatched, "call")} matched no tool of this source, such as ${listOf([...this.#strangers], "and")}.`,
        hint: "A tool may have been renamed or removed. If an API runs under another host or path than its description says, give its base URL with --server.",
        count: unmatched,
      },
      {
        rule: "body-not-saved",
        severity: "warning",
        message: `${plural(bodiesLost, "reply", "replies")} could not be judged, since the HAR file lacks the whole body.`,
        hint: "Save the HAR file with content. A browser drops bodies when the page is left, and Firefox cuts them at 1 MB.",
        count: bodiesLost,
      },
    ];
    return findings.filter(({ count }) => count);
  }

  #toolNamedIn({ toolId, http, head }: Exchange): Tool | undefined {
    const tool = toolId === undefined ? undefined : this.#tools.get(toolId);
    const isSameKind = tool?.kind === (http ? "http" : head.kind) || (head.kind === "failed" && !http);
    return isSameKind && (tool?.kind !== "http" || tool.method === (http?.method ?? tool.method)) ? tool : undefined;
  }

  async #operationOf(seen: SeenCall, file: EvidenceFile) {
    const matches = this.#operations.matches(seen, this.#server);
    if (matches.length === 0 || seen.toolId !== undefined) return bestDescribed(matches);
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

  /** A path may hold a secret, so only its start is named. */
  #countUnmatched({ http, toolId = "" }: Exchange): void {
    this.unmatched += 1;
    if (this.#strangers.size >= MOST_NAMED) return;
    const url = http && URL.canParse(http.url) ? new URL(http.url) : undefined;
    const start = url?.pathname.match(/^(\/([a-z._-]{1,24}|v\d)(?=\/|$))*/i)?.[0] ?? "";
    this.#strangers.add(
      url ? `${http?.method} ${url.host}${start}${url.pathname.length > start.length + 1 ? "/…" : ""}` : toolId,
    );
  }
}
