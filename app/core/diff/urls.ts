// Callers hold whole URLs. How a description divides them between server and path never reaches the wire.
import { cached, memo } from "../cached.ts";
import { own } from "../json/value.ts";
import type { HttpTool, Server } from "../model.ts";
import { listOf, quote } from "../text/phrases.ts";
import { type Change, change } from "./comparison.ts";

export const PLACEHOLDER = /\{[^}]*\}/g;
const MOST_BASES = 256;

/** `origin` is unknown for a relative server. `written` is empty where the description names no server. */
type Base = { written: string; origin?: string; path: string };

/** A variable stands for each of its listed values, or else for its default. */
function filled({ url, variables }: Server): string[] {
  let urls = [url];
  for (const word of new Set(url.match(PLACEHOLDER))) {
    const variable = own(variables, word.slice(1, -1));
    const values = variable ? [...new Set([variable.default, ...(variable.enum ?? [])])] : [word];
    urls = urls.flatMap((each) => values.map((value) => each.split(word).join(value))).slice(0, MOST_BASES);
  }
  return urls;
}

function baseOf(written: string): Base {
  const [, origin, path = ""] = /^([^/]*\/\/[^/]*)?(.*?)\/*$/s.exec(written) ?? [];
  const plain = origin?.toLowerCase().replace(/(?<=^https:.*):443$|(?<=^http:.*):80$/, "");
  return { written, origin: plain, path: path.replace(/^\.(\/|$)/, "$1").replace(/^(?=[^/])/, "/") };
}

const basesOf = memo((servers: Server[]): Base[] => (servers.length > 0 ? servers.flatMap(filled) : [""]).map(baseOf));

/** The names of path parameters never reach the wire. */
const template = ({ path }: HttpTool) => path.replace(PLACEHOLDER, "{}");

export const routeKey = (tool: HttpTool): string => `${tool.method} ${template(tool)}`;

/** The method and the whole path, under the first server. */
export const wholeRouteKey = (tool: HttpTool): string =>
  `${tool.method} ${tool.route ? basesOf(tool.servers)[0]?.path : ""}${template(tool)}`;

/** Collects what happens to the URLs of operations, so that a server that moves is one change. */
export class Moves {
  readonly #shared = new Map<string, Change & { toolIds: string[] }>();

  get changes(): Change[] {
    return [...this.#shared.values()];
  }

  /** Returns the changes that are the operation's own. */
  compare(a: HttpTool, b: HttpTool): Change[] {
    const [olds, news] = [basesOf(a.servers), basesOf(b.servers)];
    const [oldPath, newPath] = [template(a), template(b)];
    const sameRoute = a.method === b.method && oldPath === newPath;
    const isSame = (old: Base, now: Base) =>
      old.path + oldPath === now.path + newPath && (!old.origin || !now.origin || old.origin === now.origin);
    const gone = olds.filter((old) => a.method !== b.method || !news.some((now) => isSame(old, now)));
    // A description that names no server is silent on where it is served, which an absolute URL then only tells.
    const isTold = (silent: Base[], told: Base[]) => !silent[0]?.written && told.every(({ origin }) => origin);
    const moved = b.route ? gone.length === olds.length : !sameRoute;
    if (moved && !sameRoute) {
      const [from, to] = [olds, news].map(([base]) => (olds[0]?.path === news[0]?.path ? "" : base?.path));
      return [
        change("error", "route-changed", `moved from ${a.method} ${from}${a.path} to ${b.method} ${to}${b.path}`, b.at),
      ];
    }
    if (!b.route) return [];
    const names = (bases: Base[]) =>
      listOf(
        bases.map(({ written }) => quote(written || "/")),
        "and",
        4,
      );
    if (moved && !isTold(olds, news) && !isTold(news, olds)) {
      this.#share(change("error", "route-changed", `moved its URLs from ${names(olds)} to ${names(news)}`), b);
      return [];
    }
    const isListed = (base: Base, others: Base[]) =>
      !base.written || others.some((other) => (base.origin ?? other.origin) === other.origin);
    for (const old of olds.filter((base) => base.written && (gone.includes(base) || !isListed(base, news)))) {
      this.#share(change("warning", "server-removed", `no longer lists the server ${quote(old.written)}`), b);
    }
    const added = (now: Base) => !olds.some((old) => isSame(old, now)) || !isListed(now, olds);
    for (const now of news.filter((base) => base.written && added(base))) {
      this.#share(change("info", "server-added", `now lists the server ${quote(now.written)}`), b);
    }
    return [];
  }

  #share(found: Change, { id }: HttpTool): void {
    cached(this.#shared, found.text, () => ({ ...found, toolIds: [] })).toolIds.push(id);
  }
}
