import type { Finding } from "../model.ts";
import { listOf, plural } from "../text/phrases.ts";
import type { Exchange } from "./exchange.ts";

const MOST_NAMED = 5;
/** A path may hold a secret, so only its first plain words are named. */
const PLAIN_START = /^(\/([a-z._-]{1,24}|v\d)(?=\/|$))*/i;

function nameOf({ http, toolId = "" }: Exchange): string {
  if (!http || !URL.canParse(http.url)) return toolId;
  const { host, pathname } = new URL(http.url);
  const start = PLAIN_START.exec(pathname)?.[0] ?? "";
  return `${http.method} ${host}${start}${pathname.length > start.length + 1 ? "/…" : ""}`;
}

/** Counts the calls that belong to no tool of a source. */
export class Unmatched {
  count = 0;
  readonly #names = new Set<string>();

  add(exchange: Exchange): void {
    const { http, head } = exchange;
    // A browser's preflights and cache checks are nobody's calls.
    if (http?.method === "OPTIONS" || (head.kind === "http" && head.status === 304)) return;
    this.count += 1;
    if (this.#names.size < MOST_NAMED) this.#names.add(nameOf(exchange));
  }

  findings(): Finding[] {
    const { count } = this;
    const message = `${plural(count, "call")} matched no tool of this source, such as ${listOf([...this.#names], "and")}.`;
    const hint =
      "A tool may have been renamed or removed. If an API runs under another host or path than its description says, give its base URL with --server.";
    return count === 0 ? [] : [{ rule: "unmatched-call", severity: "warning", message, hint, count }];
  }
}
