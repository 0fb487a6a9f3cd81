// The live MCP servers that the proxy holds. The proxy is the one that knows; a reload asks it again.

import type { LiveServer } from "../../core/mcp/live.ts";
import type { Answer } from "../../core/mcp/model.ts";
import { createOnUse, once } from "../on-use.ts";
import { onProxyBack, onProxyEvent } from "../proxy/events.ts";
import { hasProxy, proxyFetch, proxyJson } from "../proxy/proxy.ts";
import { workerGroup } from "../sources/documents.ts";

export const liveWork = workerGroup<typeof import("../../workers/documents/live.ts")>("live");

export const useLive = createOnUse<{ servers: LiveServer[] }>({ servers: [] }, () => startLive());

export const useLiveServer = (sourceId: string): LiveServer | undefined =>
  useLive(({ servers }) => servers.find(({ source }) => source === sourceId));

export const serverPath = (sourceId: string): string => `/mcp/servers/${encodeURIComponent(sourceId)}`;

export const answerQuestion = (sourceId: string, questionId: string, answer: Answer): Promise<unknown> =>
  proxyFetch(`${serverPath(sourceId)}/answers/${questionId}`, { json: answer });

/** Also gives up a sign-in that is under way. */
export const signOut = (sourceId: string): Promise<unknown> =>
  proxyFetch(`${serverPath(sourceId)}/sign-in`, { method: "DELETE" });

let changes = 0;

function replace(source: string, ...next: LiveServer[]): void {
  changes += 1;
  useLive.setState(({ servers }) => {
    const at = servers.findIndex((server) => server.source === source);
    return { servers: servers.toSpliced(at < 0 ? servers.length : at, 1, ...next) };
  });
}

async function readAll(): Promise<void> {
  const before = changes;
  const servers = await proxyJson<LiveServer[]>("/mcp/servers");
  // An event that came meanwhile may be newer than this answer.
  if (changes === before) useLive.setState({ servers });
  else await readAll();
}

// A proxy that does not answer is reported by its own status.
const sync = () => void readAll().catch(() => {});

const startLive: () => void = once(() => {
  onProxyEvent("live", ({ server }, replayed) => replayed || replace(server.source, server));
  onProxyEvent("live-closed", ({ source }, replayed) => replayed || replace(source));
  onProxyBack(sync);
  if (hasProxy) sync();
});
