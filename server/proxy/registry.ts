import { Problem } from "../../app/core/problem.ts";
import { sourceIdOf } from "../../app/core/wire/identity.ts";
import type { SourceRequest } from "../../app/core/wire/origin.ts";
import type { HeldSource } from "../../app/core/wire/protocol.ts";
import type { Opened } from "../open/opened.ts";
import type { Monitors } from "../runners/mcp/monitors.ts";
import type { EventBus } from "./events.ts";
import { Holding } from "./holding.ts";

/** The sources that the proxy holds, by id. Pasted and dropped ones are not among them: they never leave the page. */
export class SourceRegistry {
  readonly #holdings = new Map<string, Holding>();
  readonly #changed: () => void;
  readonly #monitors: Monitors;

  constructor(events: EventBus, monitors: Monitors) {
    this.#changed = () => events.emit({ type: "sources" });
    this.#monitors = monitors;
  }

  list(): HeldSource[] {
    return [...this.#holdings.values()].map(({ held }) => held);
  }

  find(id: string): Holding | undefined {
    return this.#holdings.get(id);
  }

  holding(id: string): Holding {
    const holding = this.find(id);
    if (!holding) throw new Problem("This source is not running. Start it first.");
    return holding;
  }

  /** Its full origin and its MCP connection, once it is open. Rejects with a `Problem` if it is not held or failed. */
  async opened(id: string): Promise<Opened> {
    return this.holding(id).ready;
  }

  /** Starts opening at once. What was held under the same id is closed, so this is also how a source restarts. */
  async open(request: SourceRequest, id = sourceIdOf(request)): Promise<Holding> {
    // The old server goes first, since it may hold a lock or a port that the new one needs.
    for (let old = this.find(id); old; old = this.find(id)) {
      await old.close();
      if (this.find(id) === old) break;
    }
    const holding = new Holding(id, request, this.#monitors, this.#changed);
    this.#holdings.set(id, holding);
    this.#changed();
    return holding;
  }

  async close(id: string): Promise<void> {
    const holding = this.find(id);
    this.#holdings.delete(id);
    this.#monitors.forget(id);
    this.#changed();
    await holding?.close();
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.#holdings.keys()].map((id) => this.close(id)));
  }
}
