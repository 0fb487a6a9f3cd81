// What the user does with sources.
import { Problem } from "../../core/problem.ts";
import type { SourceContent } from "../../core/wire/content.ts";
import { sourceIdOf } from "../../core/wire/identity.ts";
import type { SourceOrigin, SourceRequest } from "../../core/wire/origin.ts";
import type { ProxySource } from "../../core/wire/protocol.ts";
import { checkSize } from "../../core/wire/size.ts";
import { hasProxy, proxyFetch, proxyJson } from "../proxy/proxy.ts";
import { selectSource } from "../view/selection.ts";
import { openDocument } from "./documents.ts";
import { closing, syncWithProxy } from "./from-proxy.ts";
import { findSource, listSource, type OpenSource, unlistSource, useSources } from "./sources.ts";
import { forgetSource, openedAtOf, sourceWork, storeSource } from "./stored.ts";

/** Opens text that the page has itself, and shows it. Throws a `Problem`, with nothing listed, if it does not load. */
export async function openContent(content: SourceContent, origin?: SourceOrigin): Promise<string> {
  checkSize(content.name, content.text.size);
  // Two pasted texts, or two files called `openapi.json`, are different sources.
  const id = sourceIdOf(origin ?? { kind: "text", name: `${content.name} ${Math.random()}` });
  const { title } = await openDocument(id, content);
  listSource({
    id,
    name: title || content.name,
    origin: origin ?? { kind: "text", name: content.name },
    status: "ready",
    link: "none",
    openedAt: openedAtOf(id),
  });
  selectSource(id);
  storeSource(id).catch(reportError);
  return id;
}

export const openText = (name: string, text: string | Blob): Promise<string> =>
  openContent({ name, text: new Blob([text]) });

/** Has the proxy open a source, or open it anew, and gives its id as soon as it is listed. */
export async function askProxyFor(request: SourceRequest): Promise<string> {
  const json = request.demo ? { kind: "demo", demo: request.demo, overlays: request.overlays } : request;
  const { id } = await proxyJson<ProxySource>("/sources", { json });
  await syncWithProxy();
  return id;
}

/** Starts opening a source and shows its tab, where its progress or its failure appears. Call it only on a click. */
export async function requestSource(request: SourceRequest): Promise<string> {
  if (!hasProxy && request.kind === "url") return openContent(await sourceWork.fetchContent(request), request);
  const id = await askProxyFor(request);
  selectSource(id);
  return id;
}

const isSettled = (source?: OpenSource) => source?.status !== "opening" && source?.link !== "opening";

/** Resolves once a listed source can be browsed and run, and rejects with a `Problem` if it fails or is closed. */
export async function whenOpen(id: string): Promise<string> {
  await new Promise<void>((resolve) => {
    const check = () => {
      if (!isSettled(findSource(id))) return;
      stop();
      resolve();
    };
    const stop = useSources.subscribe(check);
    check();
  });
  const source = findSource(id);
  if (source?.status === "ready" && source.link !== "failed") return id;
  throw new Problem(source?.problem ?? "The source was closed before it had opened.");
}

export async function closeSource(id: string): Promise<void> {
  closing.add(id);
  unlistSource(id);
  // A proxy that is gone holds nothing.
  const released =
    hasProxy &&
    proxyFetch(`/sources/${id}`, { method: "DELETE" })
      .then(syncWithProxy)
      .catch(() => {});
  await Promise.all([released, forgetSource(id)]);
  closing.delete(id);
}
