// Keeps the page's sources in step with those that the proxy holds.
import type { SourceContent } from "../../core/wire/content.ts";
import { nameOf } from "../../core/wire/identity.ts";
import type { SourceOrigin } from "../../core/wire/origin.ts";
import type { HeldContent, HeldSource } from "../../core/wire/protocol.ts";
import { proxyFetch, proxyJson } from "../proxy/proxy.ts";
import { openedOrigins } from "../secret-store.ts";
import { changeSource, findSource, listSource, reportProblem, showContent, useSources } from "./sources.ts";
import { openedAtOf, storeSource } from "./stored.ts";

/** Closed here, and perhaps still in an answer that is on its way. */
export const closing = new Set<string>();

async function fetchContent(id: string, { name, address, hasFiles }: HeldContent): Promise<SourceContent> {
  const part = async (which: string) => (await proxyFetch(`/sources/${id}/${which}`)).blob();
  const [text, files] = await Promise.all([part("text"), hasFiles ? part("files") : undefined]);
  return { name, address, text, files };
}

async function load(id: string, content: HeldContent): Promise<void> {
  changeSource(id, { revision: content.revision, refusedHosts: content.refusedHosts });
  const pending = fetchContent(id, content);
  // Text that never arrived is asked for again when the proxy is back.
  pending.catch(() => changeSource(id, { revision: undefined }));
  if (await showContent(id, pending)) await storeSource(id);
}

/** What the proxy last said was wrong with each source, as against what the page found in its text. */
const proxyProblems = new Map<string, string | undefined>();

function follow({ id, origin: request, state, problem, content }: HeldSource): void {
  const name = nameOf(request);
  const origin: SourceOrigin = request.kind === "demo" ? { kind: "text", name, demo: request.demo } : request;
  openedOrigins.set(JSON.stringify(origin), origin);
  const before = findSource(id) ?? { id, name, status: "opening" as const, openedAt: openedAtOf(id) };
  listSource({ ...before, origin, link: state });
  const recovered = proxyProblems.get(id) !== undefined && problem === undefined;
  proxyProblems.set(id, problem);
  if (state === "opening") {
    const status = before.status === "ready" ? "ready" : "opening";
    changeSource(id, { status, problem: undefined, revision: undefined });
  }
  if (problem !== undefined) reportProblem(id, problem);
  if (content && (content.revision !== findSource(id)?.revision || recovered)) {
    void load(id, content).then(() => problem && reportProblem(id, problem));
  }
}

/** A variable that is marked as no secret is stored with its source, and one that loses the mark is taken out. */
export function followPlainVariables(): void {
  const { sources } = useSources.getState();
  const started = sources.filter(({ origin, link }) => "program" in origin && link !== "none");
  for (const { id } of started) storeSource(id).catch(reportError);
}

let asked = 0;
let answered = 0;

export async function syncWithProxy(): Promise<void> {
  const number = ++asked;
  const onProxy = await proxyJson<HeldSource[]>("/sources");
  if (number < answered) return;
  answered = number;
  for (const each of onProxy) if (!closing.has(each.id)) follow(each);
  for (const { id, link, status } of useSources.getState().sources) {
    if (link === "none" || onProxy.some((each) => each.id === id)) continue;
    changeSource(id, { link: "none" });
    if (status === "opening") reportProblem(id, "It was stopped before it had opened.");
  }
}
