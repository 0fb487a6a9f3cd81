// The worker that holds every open source. Each file in `documents/` is a group of functions for the page.
import { expose } from "comlink";
import * as open from "./documents/open.ts";
import { carryProblems } from "./problems.ts";

const groups = import.meta.glob<object>(["./documents/*.ts", "!**/open.ts", "!**/*.test.ts"]);

const api = {
  /** A group's code is fetched when it is first called, so that opening a source waits for none of it. */
  async call(group: string, name: string, ...args: unknown[]): Promise<unknown> {
    const functions = group === "open" ? open : await groups[`./documents/${group}.ts`]?.();
    const found: unknown = functions && Reflect.get(functions, name);
    if (typeof found !== "function") throw new Error(`The document worker has no function ${group}.${name}.`);
    return found(...args);
  },

  /** Resolves once the worker has a lock that it never releases, so that the page can wait on it for its end. */
  holdLock: (name: string) =>
    new Promise<void>((held) => {
      void navigator.locks.request(name, () => new Promise(() => held()));
    }),
};

export type DocumentWorker = typeof api;

carryProblems();
expose(api);
