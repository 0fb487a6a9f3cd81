import type { Monitors } from "../runners/mcp/monitors.ts";
import type { EventBus } from "./events.ts";
import type { SourceRegistry } from "./registry.ts";

/** What every group of routes is given. A `Problem` thrown in a route reaches the page as that same `Problem`. */
export type ProxyContext = {
  sources: SourceRegistry;
  events: EventBus;
  monitors: Monitors;
  /** The proxy's own origin, such as `http://127.0.0.1:7428`. */
  origin: string;
};
