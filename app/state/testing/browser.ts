import { vi } from "vitest";

/** Sets the browser's globals, as far as the state uses them, for one load of a page. */
export function stubBrowser(address: string, session: Map<string, string>) {
  const window = new EventTarget();
  const location = Object.assign(new URL(address), { reload: vi.fn(), replace: vi.fn() });
  const entries = [{ state: null as unknown, href: location.href }];
  let at = 0;
  const history = {
    get state() {
      return entries[at]?.state;
    },
    replaceState(state: unknown, _title: string, to: string) {
      location.href = new URL(to, location).href;
      entries[at] = { state, href: location.href };
    },
    pushState(state: unknown, title: string, to: string) {
      entries.length = ++at;
      history.replaceState(state, title, to);
    },
    go(steps: number) {
      const entry = entries[at + steps];
      if (!entry) return;
      at += steps;
      location.href = entry.href;
      window.dispatchEvent(new Event("popstate"));
    },
  };
  const globals = {
    window,
    location,
    addEventListener: window.addEventListener.bind(window),
    document: Object.assign(new EventTarget(), { hidden: false }),
    history,
    sessionStorage: {
      getItem: (key: string) => session.get(key) ?? null,
      setItem: (key: string, value: string) => session.set(key, value),
      removeItem: (key: string) => session.delete(key),
    },
    BroadcastChannel: class extends EventTarget {
      postMessage() {}
    },
    isSecureContext: false,
    reportError(error: unknown) {
      throw error;
    },
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  return { window, location };
}
