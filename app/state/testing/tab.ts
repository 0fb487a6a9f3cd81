// A tab without a browser: the real stores and the real workers' code, against a `FakeProxy`. One is open at a time.
import { expect, onTestFinished, vi } from "vitest";
import { stubBrowser } from "./browser.ts";
import { FakeProxy } from "./fake-proxy.ts";

const groups = import.meta.glob<object>(["../../workers/{documents,judge}/*.ts", "!**/*.test.ts"]);

/** Each load has new modules, so a test reaches the stores through the tab, or imports them after opening it. */
async function importState() {
  vi.resetModules();
  return {
    ...(await import("../start.ts")),
    ...(await import("../start-lazy.ts")),
    ...(await import("../proxy/proxy.ts")),
    ...(await import("../store/store.ts")),
    ...(await import("../store/backends.ts")),
    ...(await import("../sources/sources.ts")),
    ...(await import("../sources/documents.ts")),
    ...(await import("../sources/open.ts")),
    ...(await import("../runs/runs.ts")),
    ...(await import("../runs/lifecycle.ts")),
    ...(await import("../runs/history.ts")),
    ...(await import("../runs/drafts.ts")),
    ...(await import("../runs/settings.ts")),
    ...(await import("../view/selection.ts")),
  };
}

/** `vi.waitFor`, with time for a busy machine. */
export const eventually = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

export async function openTab(
  proxy = new FakeProxy(),
  address = `http://localhost/#token=${proxy.token}`,
  session = new Map<string, string>(),
) {
  const state = await importState();
  const { serveGroups } = await import("../../workers/serve.ts");
  const { window, location } = stubBrowser(address, session);
  const ports: MessagePort[] = [];
  let isOpen = true;

  const worker = (kind: string) => () => {
    const { port1, port2 } = new MessageChannel();
    ports.push(port1);
    serveGroups((group) => groups[`../../workers/${kind}/${group}.ts`]?.(), port2);
    return Object.assign(port1, { terminate: () => port1.close() }) as unknown as Worker;
  };

  /** A page that has gone sends nothing and hears nothing. */
  const fetch = (path: string, init: RequestInit) =>
    new Promise<Response>((resolve, reject) => {
      if (!isOpen) return;
      proxy.fetch(path, init).then(
        (response) => isOpen && resolve(response),
        (error) => isOpen && reject(error),
      );
    });

  function close(): void {
    if (isOpen) window.dispatchEvent(new Event("pagehide"));
    isOpen = false;
    for (const port of ports) port.close();
  }

  onTestFinished(close);
  state.start({
    proxy: { fetch, hasSources: proxy.sources.length > 0 },
    backend: state.proxyBackend,
    workers: { documents: worker("documents"), judge: worker("judge") },
  });
  await eventually(() => expect(state.useSources.getState().restored).toBe(true));

  return {
    ...state,
    proxy,
    location,
    close,
    reload() {
      close();
      return openTab(proxy, location.href, session);
    },
  };
}
