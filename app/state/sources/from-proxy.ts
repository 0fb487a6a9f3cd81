// Keeps the page's sources in step with those that the proxy holds.
import type { SourceContent } from "../../core/wire/content.ts";
import { nameOf } from "../../core/wire/identity.ts";
import type { SourceOrigin } from "../../core/wire/origin.ts";
import type { ContentInfo, ProxySource } from "../../core/wire/protocol.ts";
import { proxyFetch, proxyJson } from "../proxy/proxy.ts";
import { openedOrigins } from "../secret-store.ts";
import { changeSource, findSource, listSource, reportProblem, showContent, useSources } from "./sources.ts";
import { openedAtOf, showLastGood, storeLastGood, storeSource } from "./stored.ts";

/** Closed here, and perhaps still in an answer that is on its way. */
export const closing = new Set<string>();

async function fetchContent(id: string, { name, address, hasFiles }: ContentInfo): Promise<SourceContent> {
  const part = async (which: string) => (await proxyFetch(`/sources/${id}/${which}`)).blob();
  const [text, files] = await Promise.all([part("text"), hasFiles ? part("files") : undefined]);
  return { name, address, text, files };
}

/** What could be browsed before stays so, also across a reload. */
async function fallBack(id: string, problem: string): Promise<void> {
  await showLastGood(id);
  await storeLastGood(id);
  if (findSource(id)?.link !== "opening") reportProblem(id, problem);
}

async function load(id: string, content: ContentInfo): Promise<void> {
  changeSource(id, { revision: content.revision, refusedHosts: content.refusedHosts });
  const pending = fetchContent(id, content);
  // Text that never arrived is asked for again when the proxy is back.
  pending.catch(() => changeSource(id, { revision: undefined }));
  // Only against the version before it can the worker tell that one of its files has broken.
  if (findSource(id)?.origin.kind === "file") await showLastGood(id);
  if (await showContent(id, pending, fallBack)) await storeSource(id);
}

/** What the proxy has said of each source since the page last acted on it. */
const latest = new Map<string, ProxySource>();
/** What it said was wrong before that, as against what the page found in the text. */
const proxyProblems = new Map<string, string | undefined>();
const catchingUp = new Set<string>();

/** One text at a time, and then only the newest, so that a file which grows faster than it is read is still shown. */
async function catchUp(id: string): Promise<void> {
  if (catchingUp.has(id)) return;
  catchingUp.add(id);
  try {
    for (let next = latest.get(id); next && findSource(id); next = latest.get(id)) {
      latest.delete(id);
      const { problem, content } = next;
      const recovered = proxyProblems.get(id) !== undefined && problem === undefined;
      proxyProblems.set(id, problem);
      if (content && (content.revision !== findSource(id)?.revision || recovered)) await load(id, content);
      if (problem !== undefined) await fallBack(id, problem);
    }
  } finally {
    catchingUp.delete(id);
  }
}

function follow(reported: ProxySource): void {
  const { id, origin: request, state, problem } = reported;
  const name = nameOf(request);
  const origin: SourceOrigin = request.kind === "demo" ? { kind: "text", name, demo: request.demo } : request;
  openedOrigins.set(JSON.stringify(origin), origin);
  const before = findSource(id) ?? { id, name, status: "opening" as const, openedAt: openedAtOf(id) };
  listSource({ ...before, origin, link: state });
  if (state === "opening") {
    const status = before.status === "ready" ? "ready" : "opening";
    changeSource(id, { status, problem: undefined, revision: undefined });
  }
  // One that shows nothing yet may have a stored text to show under its problem.
  if (problem !== undefined && before.status !== "opening") reportProblem(id, problem);
  latest.set(id, reported);
  catchUp(id).catch(reportError);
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
  const onProxy = await proxyJson<ProxySource[]>("/sources");
  if (number < answered) return;
  answered = number;
  for (const each of onProxy) if (!closing.has(each.id)) follow(each);
  for (const { id, link, status } of useSources.getState().sources) {
    if (link === "none" || onProxy.some((each) => each.id === id)) continue;
    changeSource(id, { link: "none" });
    if (status === "opening") reportProblem(id, "It was stopped before it had opened.");
  }
}
