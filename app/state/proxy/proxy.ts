import { create } from "zustand";
import { Problem } from "../../core/problem.ts";
import { type Refusal, TOKEN_HEADER, TOKEN_PARAMETER } from "../../core/wire/protocol.ts";
import { shareToken } from "./share-token.ts";

/** `absent`: a static host. `lost`: it does not answer. `stale`: it runs, but this tab lacks its token. */
export type ProxyStatus = "connected" | "absent" | "lost" | "stale";

/** Why nothing can be run, for each status but `connected`. */
export const PROXY_TROUBLE = {
  absent: "This page is served without Outshape's proxy, which makes the calls. Start it with the outshape command.",
  lost: "Outshape's proxy does not answer. Start it again with the outshape command.",
  stale: "This tab has no valid token. Give it the address that the outshape command printed.",
} as const;

const TOKEN_KEY = "outshape.token";

export type ProxyLink = {
  fetch(path: string, init: RequestInit): Promise<Response>;
  /** Known before any request, so that the code which reads a source can load meanwhile. */
  hasSources: boolean;
  /** The user typed the address or chose a bookmark. A tab that another site opened gets no token from its peers. */
  isOwnVisit?: boolean;
};

export let proxyLink: ProxyLink | undefined;
export let hasProxy = false;

export const useProxy = create<{ status: ProxyStatus; token: string }>(() => ({
  status: "absent",
  token: "",
}));

/** Why a call cannot be made now, or `undefined` when it can. */
export const useProxyTrouble = (): string | undefined =>
  useProxy(({ status }) => (status === "connected" ? undefined : PROXY_TROUBLE[status]));

export const tokenIn = (fragment: string): string | null => new URLSearchParams(fragment.slice(1)).get(TOKEN_PARAMETER);

export function adoptToken(token: string): void {
  useProxy.setState({ token });
  try {
    sessionStorage.setItem(TOKEN_KEY, token);
  } catch {
    // With storage blocked, the token lasts until the tab reloads.
  }
}

/** Moves the token out of the address bar, so that it is in no copied link. `rest` is shown if nothing else is left. */
function takeToken(rest = ""): boolean {
  const token = tokenIn(location.hash);
  if (!token) return false;
  const others = location.hash.slice(1).split("&");
  const fragment = others.filter((part) => !part.startsWith(`${TOKEN_PARAMETER}=`)).join("&");
  history.replaceState(history.state, "", location.pathname + location.search + (fragment ? `#${fragment}` : rest));
  adoptToken(token);
  return true;
}

function tabToken(): string {
  try {
    return sessionStorage.getItem(TOKEN_KEY) ?? "";
  } catch {
    return "";
  }
}

/** Takes a token if the proxy does. Resolves to `undefined` when nothing answers. */
export async function tryToken(token: string): Promise<boolean | undefined> {
  const response = await proxyLink
    ?.fetch("/api/sources", { headers: { [TOKEN_HEADER]: token } })
    .catch(() => undefined);
  if (response?.ok) adoptToken(token);
  return response?.ok;
}

/** The one time that this tab asks the others for their token. */
let borrowing: Promise<void> | undefined;
let askOtherTabs: (() => Promise<void>) | undefined;
let refusedToken = "";

/** Resolves to whether there is now another token than the one that was missing or refused. */
async function replaceToken(refused: string): Promise<boolean> {
  if (refused === useProxy.getState().token) refusedToken = refused;
  borrowing ??= askOtherTabs?.();
  await borrowing;
  return useProxy.getState().token !== refused;
}

function startSharing(link: ProxyLink): void {
  const ask = shareToken({
    own: () => (useProxy.getState().token === refusedToken ? undefined : useProxy.getState().token),
    offer: async (token) => (await tryToken(token)) === true,
  });
  if (link.isOwnVisit) askOtherTabs = ask;
}

export function startProxy(link: ProxyLink | undefined): void {
  proxyLink = link;
  hasProxy = link !== undefined;
  if (link) {
    useProxy.setState({ status: "connected" });
    startSharing(link);
  }
  if (!takeToken()) useProxy.setState({ token: tabToken() });
  // A new address on the same port changes only the fragment, so the page does not load again.
  addEventListener("hashchange", ({ oldURL }) => takeToken(new URL(oldURL).hash));
}

function refuse(status: Exclude<ProxyStatus, "connected">): never {
  useProxy.setState({ status });
  throw new Problem(PROXY_TROUBLE[status]);
}

type Options = Omit<RequestInit, "headers"> & {
  headers?: Record<string, string> /** Sent as a POST. */;
  json?: unknown;
};

/** Asks the proxy for `path`, which is under `/api`. Throws a `Problem` unless the answer is a success. */
export async function proxyFetch(path: string, options: Options = {}): Promise<Response> {
  const { json, headers, ...init } = options;
  if (!proxyLink) refuse("absent");
  const { token } = useProxy.getState();
  const again = async () => ((await replaceToken(token)) ? proxyFetch(path, options) : refuse("stale"));
  if (!token) return again();
  const response = await proxyLink
    .fetch(`/api${path}`, {
      ...(json !== undefined && { method: "POST", body: JSON.stringify(json) }),
      ...init,
      headers: { ...(json !== undefined && { "content-type": "application/json" }), ...headers, [TOKEN_HEADER]: token },
    })
    .catch((error: unknown) => (init.signal?.aborted ? Promise.reject(error) : refuse("lost")));
  if (response.status === 401) return again();
  if (response.ok) return response;
  const refusal: Refusal = await response.json().catch(() => ({ message: `The proxy answered ${response.status}.` }));
  throw new Problem(refusal.message);
}

export async function proxyJson<T>(path: string, options?: Options): Promise<T> {
  return (await proxyFetch(path, options)).json();
}
