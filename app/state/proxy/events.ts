import { createParser } from "eventsource-parser";
import type { ProxyEvent } from "../../core/wire/protocol.ts";
import { proxyFetch, useProxy } from "./proxy.ts";

const RETRY_MS = 1000;

/** `replayed` is set on an event from before this page connected, which a reload receives again. */
type Listener<Type> = (event: Extract<ProxyEvent, { type: Type }>, replayed: boolean) => void;

const listeners = new Set<(event: ProxyEvent, replayed: boolean) => void>();
const connectListeners = new Set<() => void>();

/** Listens for one type of event. Listen when your store starts, to receive what a reload replays. */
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

async function readStream(reading: AbortController): Promise<void> {
  const { signal } = reading;
  const { token } = useProxy.getState();
  const isNewLaunch = position.token !== token && position.token !== "";
  if (position.token !== token) Object.assign(position, { token, last: 0 });
  const isFirst = position.last === 0;
  const response = await proxyFetch(`/events?after=${position.last}`, { signal });
  // The token changed on the way, so this stream was asked for by the numbers of another launch.
  if (hasNewToken()) return;
  const latest = isFirst ? Number(response.headers.get("x-latest-event")) : 0;
  if (status() !== "connected" || isNewLaunch) {
    useProxy.setState({ status: "connected" });
    for (const listener of connectListeners) listener();
  }
  // Only a new stream sets the status right again after some other request has failed.
  void until(() => document.hidden || status() !== "connected", signal).then(() => reading.abort());
  const parser = createParser({
    onEvent({ id, data }) {
      position.last = Number(id);
      const event: ProxyEvent = JSON.parse(data);
      for (const listener of listeners) listener(event, position.last <= latest);
    },
  });
  await response.body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write: parser.feed }));
}

/** Resolves on the first change of the proxy's state or the tab's visibility after which `holds`, or after `ms`. */
function until(holds: () => boolean, signal?: AbortSignal, ms?: number): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      unsubscribe();
      document.removeEventListener("visibilitychange", check);
      resolve();
    };
    const check = () => holds() && done();
    const timer = ms === undefined ? undefined : setTimeout(done, ms);
    const unsubscribe = useProxy.subscribe(check);
    document.addEventListener("visibilitychange", check);
    signal?.addEventListener("abort", done);
  });
}

const status = () => useProxy.getState().status;
const hasNewToken = () => useProxy.getState().token !== position.token;

/** Follows the proxy's events for the life of the page, resuming where it left off. */
export async function followProxy(): Promise<never> {
  for (;;) {
    // A browser allows six connections to a host, so a hidden tab gives its own up and catches up later.
    if (document.hidden) await until(() => !document.hidden);
    const reading = new AbortController();
    await readStream(reading).catch(() => {});
    reading.abort();
    if (document.hidden) continue;
    // A stream that broke may mean that the proxy has gone, which the user should learn at once.
    if (status() === "connected") await proxyFetch("/sources").catch(() => {});
    // A refused token stays refused.
    if (!hasNewToken()) await until(hasNewToken, undefined, status() === "stale" ? undefined : RETRY_MS);
  }
}
