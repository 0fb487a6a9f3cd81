// Importing a module of the state does nothing. This starts it.
import { type ProxyLink, startProxy } from "./proxy/proxy.ts";
import { startDocuments } from "./sources/documents.ts";
import { startSources } from "./sources/restore.ts";
import type { Backend } from "./store/backends.ts";
import { startStore } from "./store/store.ts";
import { startSelection } from "./view/selection.ts";
import { startWorkers, type WorkerFactories } from "./worker-client.ts";

/** `proxy` is unset on a static host. */
export type Services = { proxy?: ProxyLink; backend: Backend; workers: WorkerFactories };

/** Call once, before the first render. The stores of lazy chunks start later: see `start-lazy.ts`. */
export function start({ proxy, backend, workers }: Services): void {
  startWorkers(workers);
  startDocuments();
  startProxy(proxy);
  startSelection();
  startStore(backend);
  startSources();
}
