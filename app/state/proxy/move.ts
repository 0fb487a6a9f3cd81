// Takes a tab to a restarted proxy, with the work that it could not save meanwhile.
import { Problem } from "../../core/problem.ts";
import { applyChange, type Change, unsavedChanges } from "../store/store.ts";
import { tokenIn, tryToken, useProxy } from "./proxy.ts";

const READY = "outshape:ready";
const TAKEN = "outshape:taken";

/** The token shows that the sender was given this launch's address. */
type Handover = { token: string; changes: Change[] };

/** Another port is another origin, which this page may not call. So a new tab opens there and is handed the work. */
function handOver(url: URL, token: string): void {
  const tab = open(url);
  if (!tab) throw new Problem("Allow this page to open a tab, so that it can pass on your unsaved work.");
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== tab || origin !== url.origin) return;
    if (data === READY) tab.postMessage({ token, changes: unsavedChanges() } satisfies Handover, url.origin);
    if (data === TAKEN) location.replace(url);
  });
}

export async function moveToAddress(text: string): Promise<void> {
  const [address = ""] = /http:\/\/(127\.0\.0\.1|localhost)[:/]\S*/.exec(text) ?? [];
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const token = url && ["127.0.0.1", "localhost"].includes(url.hostname) && tokenIn(url.hash);
  if (!url || !token) throw new Problem("Paste the whole address, with its #token.");
  if (url.port === location.port) {
    const isTaken = await tryToken(token);
    if (isTaken) return;
    throw new Problem(isTaken === false ? "That is the address of an earlier launch." : "Nothing answers there.");
  }
  url.search = location.search;
  if (unsavedChanges().length > 0) handOver(url, token);
  else location.assign(url);
}

/** The other end of `handOver`. */
export function acceptHandover(from: Window): void {
  addEventListener("message", async ({ source, origin, data }: MessageEvent<Handover | undefined>) => {
    if (source !== from || !data?.token || data.token !== useProxy.getState().token) return;
    const saved = await Promise.all(data.changes.map(applyChange));
    if (!saved.every(Boolean)) return;
    from.postMessage(TAKEN, origin);
    close();
  });
  from.postMessage(READY, "*");
}
