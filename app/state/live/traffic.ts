import { useEffect, useState } from "react";
import type { TrafficFilter, TrafficView } from "../../core/mcp/traffic.ts";
import { messageOf } from "../../core/problem.ts";
import { onProxyEvent } from "../proxy/events.ts";
import { proxyFetch, proxyJson } from "../proxy/proxy.ts";
import { liveWork, serverPath, useLiveServer } from "./live.ts";
import { useRecordings } from "./recording.ts";

const trafficPath = (sourceId: string) => `${serverPath(sourceId)}/traffic`;

/** The rows of a live server's log or of a recording, kept up to date. One request is under way at a time. */
export function useTraffic(sourceId: string, { search, show }: TrafficFilter): { view?: TrafficView; error?: string } {
  const recording = useRecordings((recordings) => recordings[sourceId]?.ref);
  const isLive = useLiveServer(sourceId) !== undefined;
  const [result, setResult] = useState<{ view?: TrafficView; error?: string }>({});

  useEffect(() => {
    const ask = async (): Promise<TrafficView> => {
      if (recording) return liveWork.recordedTraffic(recording, { search, show });
      if (!isLive) return { rows: [], dropped: 0 };
      return proxyJson(`${trafficPath(sourceId)}?${new URLSearchParams({ search, show })}`);
    };
    let [wanted, busy, stale] = [true, false, false];
    async function refresh(): Promise<void> {
      stale = busy;
      if (busy) return;
      busy = true;
      const next = await ask().then(
        (view) => ({ view }),
        (error) => ({ error: messageOf(error) }),
      );
      busy = false;
      if (wanted) setResult((before) => ({ view: before.view, ...next }));
      if (wanted && stale) await refresh();
    }
    void refresh();
    const stop = onProxyEvent("traffic", ({ source }) => source === sourceId && refresh());
    return () => {
      wanted = false;
      stop();
    };
  }, [sourceId, recording, isLive, search, show]);
  return result;
}

export async function fetchEntry(sourceId: string, number: number) {
  const recording = useRecordings.getState()[sourceId]?.ref;
  const blob = await (recording
    ? liveWork.recordedEntry(recording, number)
    : proxyFetch(`${trafficPath(sourceId)}/${number}`).then((response) => response.blob()));
  return { blob, ...(await liveWork.entryTexts(blob)) };
}

export const clearTraffic = (sourceId: string): Promise<unknown> =>
  proxyFetch(trafficPath(sourceId), { method: "DELETE" });
