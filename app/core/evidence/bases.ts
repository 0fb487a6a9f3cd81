// A browser's HAR file holds the calls of every site that the page used. This tells which were the described API's.
import { cached } from "../cached.ts";
import { contentFor, outputsFor } from "../sources/select-output.ts";
import { mediaTypeOf } from "../verdict/head.ts";
import type { ReplyHead } from "../verdict/model.ts";
import type { OperationMatch } from "./operations.ts";

type Tally = Pick<OperationMatch, "base" | "described"> & { origin: string; tools: Set<string>; calls: number };

const RANK = { whole: 2, path: 1, no: 0 };

/** Of several matches of one exchange, the one whose base the description says the most about. */
export const bestDescribed = (matches: OperationMatch[]): OperationMatch | undefined =>
  matches.toSorted((a, b) => RANK[b.described] - RANK[a.described] || b.base.length - a.base.length)[0];

export class BaseTally {
  readonly #tallies = new Map<string, Tally>();

  /** Only a reply of a documented type speaks for its base: a site's own page at `/pets` does not. */
  add({ base, described, url, tool }: OperationMatch, head: ReplyHead): void {
    const tally = cached(
      this.#tallies,
      base,
      () => ({ base, described, origin: url.origin, tools: new Set(), calls: 0 }) as Tally,
    );
    tally.calls += 1;
    const status = head.kind === "http" ? head.status : 0;
    if (status < 400 && contentFor(outputsFor(tool, String(status)), mediaTypeOf(head))) tally.tools.add(tool.id);
  }

  /** The servers that the description names, or else the base under which the most operations answered. */
  chosen(): Set<string> {
    const tallies = [...this.#tallies.values()].sort(
      (a, b) => b.tools.size - a.tools.size || RANK[b.described] - RANK[a.described] || b.calls - a.calls,
    );
    const named = tallies.filter(({ described }) => described === "whole");
    const [best] = tallies;
    const beside = tallies.filter(
      (each) => each === best || (each.origin === best?.origin && each.described === "path"),
    );
    return new Set((named.length > 0 ? named : beside).map(({ base }) => base));
  }
}
