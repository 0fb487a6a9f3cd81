import { expect, test, vi } from "vitest";

const modules = import.meta.glob(["./**/*.ts", "!**/*.test.ts", "!**/testing/**"]);

test("importing the state touches nothing of the browser", async () => {
  const touched = [];
  const names = ["location", "history", "sessionStorage", "addEventListener", "Worker", "BroadcastChannel", "fetch"];
  for (const name of [...names, "document", "indexedDB"]) {
    vi.stubGlobal(name, undefined);
    Object.defineProperty(globalThis, name, { configurable: true, get: () => void touched.push(name) });
  }
  for (const load of Object.values(modules)) await load();
  vi.unstubAllGlobals();
  expect(Object.keys(modules)).toContain("./runs/history.ts");
  expect(touched).toEqual([]);
  // A store that had begun to read would have failed by now.
  expect((await import("./store/store.ts")).useStoreStatus.getState()).toEqual({});
});
