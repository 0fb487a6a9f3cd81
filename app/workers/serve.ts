import { type Endpoint, expose } from "comlink";
import { carryProblems } from "./problems.ts";

type LoadGroup = (group: string) => Promise<object> | object | undefined;

const apiOf = (load: LoadGroup) => ({
  async call(group: string, name: string, ...args: unknown[]): Promise<unknown> {
    const functions = await load(group);
    const found: unknown = functions && Reflect.get(functions, name);
    if (typeof found !== "function") throw new Error(`This worker has no function ${group}.${name}.`);
    return found(...args);
  },

  async preload(group: string): Promise<void> {
    await load(group);
  },

  /** Resolves once the worker has a lock that it never releases, so that the page can wait on it for its end. */
  holdLock: (name: string) =>
    new Promise<void>((held) => {
      void navigator.locks.request(name, () => new Promise(() => held()));
    }),
});

export type WorkerApi = ReturnType<typeof apiOf>;

/** Offers groups of functions to the page, which calls them through a `WorkerClient`. */
export function serveGroups(load: LoadGroup, endpoint?: Endpoint): void {
  carryProblems();
  expose(apiOf(load), endpoint);
}
