// Gathers what many replies need into one change for each cause. It keeps one reply for each, and no others.
import type { Place } from "../model.ts";
import { Places } from "../report/places.ts";
import type { Source } from "../sources/source.ts";
import type { Mend, Remedy } from "./mends/mend.ts";
import type { Change } from "./model.ts";
import type { Reply } from "./replies.ts";
import type { Seen } from "./samples.ts";

export type Planned = Omit<Change, "message" | "schemaPointer" | "toolIds"> & {
  remedy: Remedy;
  mend: Mend;
  label: string;
  /** MCP tools each carry a copy of a definition. */
  places: Set<Place>;
  tools: Set<string>;
  /** Its places are those of the source after the changes of earlier rounds. */
  round: number;
  /** The first reply that needed it, and the latest. */
  witness?: Reply;
  latest?: Reply;
  /** It was needed where no other branch of a union could take the value. */
  isSure?: boolean;
  /** The values that were still refused in the latest round, with the change made. */
  relapses: number;
};

export type Occasion = {
  reply: Reply;
  toolId?: string;
  seen: Seen;
  example(): Change["example"];
  isUnderUnion(): boolean;
};

export class Plan {
  readonly changes: Planned[] = [];
  /** Whether this round has added or altered a change. */
  grew = false;
  round = -1;
  readonly #byPlace = new Map<string, Planned>();
  #byCause = new Map<string, Planned>();
  #source!: Source;
  #places!: Places;

  /** `source` has all the changes so far. */
  startRound(source: Source): void {
    this.round += 1;
    this.grew = false;
    this.#byCause = new Map();
    this.#source = source;
    this.#places = new Places(source);
    for (const change of this.changes) change.relapses = 0;
  }

  find(kind: string, at: Place): Planned | undefined {
    const known = this.#byPlace.get(`${kind}\n${at}`);
    return known ?? (this.round > 0 ? this.#byPlace.get(`${kind}\n${this.#beforeWrapping(at)}`) : undefined);
  }

  /** Where a schema stood before one around it became the first branch of a union. */
  #beforeWrapping(at: Place): Place {
    const isWrapped = (place: Place) => ["type", "null"].some((kind) => this.#byPlace.has(`${kind}\n${place}`));
    return at.split(/\/anyOf\/0(?=\/)/).reduce((outer, rest) => outer + (isWrapped(outer) ? "" : "/anyOf/0") + rest);
  }

  add(remedy: Remedy, occasion: Occasion): Planned {
    const change = this.find(remedy.kind, remedy.at) ?? this.#start(remedy, occasion);
    if (change.mend.take(occasion.seen, change.round < this.round)) this.grew = true;
    if (occasion.toolId !== undefined) change.tools.add(occasion.toolId);
    if (change.round < this.round) change.relapses += 1;
    else {
      change.count += 1;
      if (change.latest !== occasion.reply) change.replies += 1;
      change.latest = occasion.reply;
      change.isSure ||= !occasion.isUnderUnion();
    }
    return change;
  }

  /** A change that no single fault calls for. */
  addOwn(remedy: Remedy, places: Place[], facts: Partial<Planned>): Planned {
    const counts = { count: 0, replies: 0, relapses: 0, tools: new Set<string>() };
    const { changes, round } = this;
    const change = {
      id: changes.length,
      remedy,
      mend: remedy.start(),
      label: "",
      places: new Set(places),
      round,
      ...counts,
      ...facts,
    };
    changes.push(change);
    this.grew = true;
    return change;
  }

  #start(remedy: Remedy, { reply, example }: Occasion): Planned {
    const { kind, at } = remedy;
    const isField = kind === "null" || kind === "type";
    const { key, label } = this.#places.describe(at, isField);
    const cause = `${kind}\n${remedy.isOwn ? at : key}`;
    const change = this.#byCause.get(cause) ?? this.addOwn(remedy, [], { label, witness: reply, example: example() });
    this.#byCause.set(cause, change);
    for (const place of [at, ...this.#copiesOf(at, key, isField)]) {
      change.places.add(place);
      this.#byPlace.set(`${kind}\n${place}`, change);
    }
    return change;
  }

  /** A named definition is one type of the server, so it changes also in the tools whose replies did not show it. */
  #copiesOf(at: Place, key: string, isField: boolean): Place[] {
    const { catalog } = this.#source;
    const inside = /\/(\$defs|definitions)\/.*/s.exec(at)?.[0];
    if (inside === undefined || (catalog.kind !== "mcp" && catalog.kind !== "mtp")) return [];
    return catalog.tools
      .flatMap(({ outputs: [output] }) => (output?.schema === undefined ? [] : output.schema + inside))
      .filter(
        (place) => this.#source.valueAt(place) !== undefined && this.#places.describe(place, isField).key === key,
      );
  }
}
