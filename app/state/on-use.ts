// Stores outside the page's first script cannot be started by `start`, which would have to import them.
import { create } from "zustand";

/** Does `work` on the first call, and gives every call its result. */
export function once<T>(work: () => T): () => T {
  let done: { result: T } | undefined;
  return () => {
    done ??= { result: work() };
    return done.result;
  };
}

/** A store that calls `start`, a function made by `once`, whenever a component or another store subscribes to it. */
export function createOnUse<State>(initial: State, start: () => unknown) {
  return create<State>((_set, _get, store) => {
    const { subscribe } = store;
    store.subscribe = (listener) => {
      const stop = subscribe(listener);
      start();
      return stop;
    };
    return initial;
  });
}
