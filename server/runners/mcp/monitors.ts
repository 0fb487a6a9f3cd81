import type { LiveServer, McpEvent } from "../../../app/core/mcp/live.ts";
import { Problem } from "../../../app/core/problem.ts";
import { CALLBACK_PATH, Callbacks } from "./callbacks.ts";
import type { McpConnection, McpTarget } from "./model.ts";
import { Monitor, type MonitorOptions } from "./monitor.ts";

/** The proxy's live servers, by the ids of their sources. */
export class Monitors {
  readonly callbacks = new Callbacks();
  readonly #monitors = new Map<string, Monitor>();
  readonly #emit: (event: McpEvent) => void;
  readonly #redirectUrl: string;

  constructor(emit: (event: McpEvent) => void, proxyOrigin: string) {
    this.#emit = emit;
    this.#redirectUrl = proxyOrigin + CALLBACK_PATH;
  }

  /** Connecting again under the same id keeps the traffic and the sign-in. The caller closes the connection. */
  connect(source: string, target: McpTarget, options: MonitorOptions): Promise<McpConnection> {
    const around = { emit: this.#emit, callbacks: this.callbacks, redirectUrl: this.#redirectUrl };
    const monitor = this.#monitors.get(source) ?? new Monitor(source, around);
    this.#monitors.set(source, monitor);
    return monitor.connect(target, options);
  }

  forget(source: string): void {
    this.#monitors.get(source)?.close();
    this.#monitors.delete(source);
  }

  of(source: string): Monitor {
    const monitor = this.#monitors.get(source);
    if (!monitor) throw new Problem("This source is not a connected MCP server.");
    return monitor;
  }

  states(): LiveServer[] {
    return [...this.#monitors.values()].map(({ state }) => state);
  }
}
