// Start-up. Nothing here starts a program or sends a request: a live source comes back as its last known text.
import { messageOf } from "../../core/problem.ts";
import { followProxy, onProxyBack, onProxyEvent } from "../proxy/events.ts";
import { hasProxy, proxyLink } from "../proxy/proxy.ts";
import { useSecrets } from "../secret-store.ts";
import { selectSource, useSelection } from "../view/selection.ts";
import { preloadGroup } from "./documents.ts";
import { followPlainVariables, syncWithProxy } from "./from-proxy.ts";
import { askProxyFor, whenOpen } from "./open.ts";
import {
  changeSource,
  findSource,
  listSource,
  reportProblem,
  showContent,
  unlistSource,
  useSources,
} from "./sources.ts";
import { listStored, type StoredSource, storedContent, storedSources } from "./stored.ts";

/** A failure shows in the proxy's status. */
const sync = () => syncWithProxy().catch(() => {});

let queued = false;

/** A reload replays many events in one piece, and one look at the list answers them all. */
function syncSoon(): void {
  if (queued) return;
  queued = true;
  queueMicrotask(() => {
    queued = false;
    void sync();
  });
}

/** Lists what is not listed yet, and returns what loads its text. */
function relist([id, stored]: [string, StoredSource]): { id: string; load(): Promise<unknown> }[] {
  const { name, origin, openedAt } = stored;
  const listed = findSource(id);
  if (listed) changeSource(id, { openedAt });
  else listSource({ id, name, origin, openedAt, status: "opening", link: "none" });
  const load = async () => {
    if (findSource(id)?.link !== "none") return;
    if (origin.kind !== "file") return showContent(id, storedContent(id, stored));
    return reread(id);
  };
  return listed ? [] : [{ id, load }];
}

/** Reading a file again starts nothing. Fetching from the hosts that it was once allowed would, so that waits. */
async function reread(id: string): Promise<void> {
  const origin = findSource(id)?.origin;
  if (origin?.kind !== "file") return;
  await askProxyFor({ ...origin, allowHosts: undefined }).catch((error) => reportProblem(id, messageOf(error)));
}

async function restore(): Promise<void> {
  const [stored] = await Promise.all([listStored(), hasProxy && sync()]);
  // What the command line named comes before what was left open.
  const named = useSources.getState().sources.at(-1);
  if (named && !useSelection.getState().source) selectSource(named.id, { replace: true });
  const waiting = stored.flatMap(relist);
  useSources.setState({ restored: true });
  // One at a time, and the one in view first, so that it has the worker to itself.
  if (named?.status === "opening" && named.link === "open") await whenOpen(named.id).catch(() => {});
  while (waiting.length > 0) {
    const inView = waiting.findIndex(({ id }) => id === useSelection.getState().source);
    await waiting.splice(Math.max(inView, 0), 1)[0]?.load();
  }
}

async function reattach(): Promise<void> {
  await sync();
  for (const { id, link } of useSources.getState().sources) if (link === "none") await reread(id);
}

/** The code that reads a source is fetched beside the first source's text. */
function preloadReader(): void {
  if (proxyLink?.hasSources) preloadGroup("open");
  const stop = useSources.subscribe(({ sources }) => {
    if (sources.length === 0) return;
    stop();
    preloadGroup("open");
  });
}

export function startSources(): void {
  storedSources.watch((id, stored) => {
    if (!stored) unlistSource(id);
    else for (const { load } of relist([id, stored])) void load();
  });
  preloadReader();
  void restore();
  if (!hasProxy) return;
  if (window.opener) void import("../proxy/move.ts").then(({ acceptHandover }) => acceptHandover(window.opener));
  useSecrets.subscribe(({ plainVariables }, before) => {
    if (plainVariables !== before.plainVariables) followPlainVariables();
  });
  onProxyEvent("sources", syncSoon);
  onProxyBack(reattach);
  void followProxy();
}
