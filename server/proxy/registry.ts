import { Problem } from "../../app/core/problem.ts";
import { sourceIdOf } from "../../app/core/wire/identity.ts";
import type { SourceRequest } from "../../app/core/wire/origin.ts";
import type { ProxySource } from "../../app/core/wire/protocol.ts";
import type { OpenOptions } from "../open/open.ts";
import type { Opened } from "../open/opened.ts";
import type { Monitors } from "../runners/mcp/monitors.ts";
import type { EventBus } from "./events.ts";
import { SourceEntry } from "./source-entry.ts";

/** The sources that the proxy has opened, by id. Pasted and dropped ones are not among them: they never leave the page. */
export class SourceRegistry {
  readonly #entries = new Map<string, SourceEntry>();
  readonly #changed: () => void;
  readonly #monitors: Monitors;

  constructor(events: EventBus, monitors: Monitors) {
    this.#changed = () => events.emit({ type: "sources" });
    this.#monitors = monitors;
  }

  list(): ProxySource[] {
    return [...this.#entries.values()].map(({ status }) => status);
  }

  find(id: string): SourceEntry | undefined {
    return this.#entries.get(id);
  }

  entry(id: string): SourceEntry {
    const entry = this.find(id);
    if (!entry) throw new Problem("This source is not running. Start it first.");
    return entry;
  }

  /** Its full origin and its MCP connection, once it is open. Rejects with a `Problem` if it is not listed or failed. */
  async opened(id: string): Promise<Opened> {
    return this.entry(id).ready;
  }

  /** Starts opening at once. What was open under the same id is closed, so this is also how a source restarts. */
  async open(request: SourceRequest, readText?: OpenOptions["readText"]): Promise<SourceEntry> {
    const id = sourceIdOf(request);
    // The old server goes first, since it may hold a lock or a port that the new one needs.
    for (let old = this.find(id); old; old = this.find(id)) {
      await old.close();
      if (this.find(id) === old) break;
    }
    const entry = new SourceEntry(id, request, this.#monitors, this.#changed, readText);
    this.#entries.set(id, entry);
    this.#changed();
    return entry;
  }

  async close(id: string): Promise<void> {
    const entry = this.find(id);
    this.#entries.delete(id);
    this.#monitors.forget(id);
    this.#changed();
    await entry?.close();
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.#entries.keys()].map((id) => this.close(id)));
  }
}
