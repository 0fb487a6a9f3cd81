import { createParser } from "eventsource-parser";
import type { ProxyEvent } from "../core/wire/protocol.ts";
import { proxyFetch, useProxy } from "./proxy.ts";

const RETRY_MS = 1000;

/** `replayed` is set on an event from before this page connected, which a reload receives again. */
type Listener<Type> = (event: Extract<ProxyEvent, { type: Type }>, replayed: boolean) => void;

const listeners = new Set<(event: ProxyEvent, replayed: boolean) => void>();
const connectListeners = new Set<() => void>();

/** Listens for one type of event. Listen when your module loads, to receive what a reload replays. */
export function onProxyEvent<Type extends ProxyEvent["type"]>(type: Type, listener: Listener<Type>): () => void {
  const filtered = (event: ProxyEvent, replayed: boolean) => {
    if (event.type === type) listener(event as Parameters<Listener<Type>>[0], replayed);
  };
  listeners.add(filtered);
  return () => listeners.delete(filtered);
}

/** Called each time the proxy answers again after it was lost, or takes a new token. */
export function onProxyBack(listener: () => void): void {
  connectListeners.add(listener);
}

/** Numbers start again with each launch, and so does the token. */
const position = { token: "", last: 0 };

async function readStream(): Promise<void> {
  const { token } = useProxy.getState();
  if (position.token !== token) Object.assign(position, { token, last: 0 });
  const isFirst = position.last === 0;
  const response = await proxyFetch(`/events?after=${position.last}`);
  const latest = isFirst ? Number(response.headers.get("x-latest-event")) : 0;
  if (useProxy.getState().status !== "connected") {
    useProxy.setState({ status: "connected" });
    for (const listener of connectListeners) listener();
  }
  const parser = createParser({
    onEvent({ id, data }) {
      position.last = Number(id);
      const event: ProxyEvent = JSON.parse(data);
      for (const listener of listeners) listener(event, position.last <= latest);
    },
  });
  await response.body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write: parser.feed }));
}

/** Resolves when another try is worth making. A refused token stays refused, so that waits for a new one. */
function nextTry(): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      stop();
      resolve();
    };
    const timer = useProxy.getState().status === "stale" ? undefined : setTimeout(done, RETRY_MS);
    const stop = useProxy.subscribe(({ token }) => token !== position.token && done());
  });
}

/** Follows the proxy's events for the life of the page, resuming where it left off. */
export async function followProxy(): Promise<never> {
  for (;;) {
    // A failure shows in the proxy's status, which the next request sets.
    await readStream().catch(() => {});
    // A stream that broke may mean that the proxy has gone, which the user should learn at once.
    if (useProxy.getState().status === "connected") await proxyFetch("/sources").catch(() => {});
    await nextTry();
  }
}
