// Which tools of a live server are not what they were before its last restart or list change.

import { mapValues } from "../../core/json/value.ts";
import type { ToolChanges } from "../../core/mcp/changes.ts";
import { listOf, plural } from "../../core/text/phrases.ts";
import { isMcpOrigin } from "../../core/wire/origin.ts";
import { createOnUse, once } from "../on-use.ts";
import { toolKey, useRuns } from "../runs/runs.ts";
import { useDocuments } from "../sources/documents.ts";
import { findSource, useSources } from "../sources/sources.ts";
import { keepEarlier, openCompare } from "../view/compare.ts";
import { notify, notifyError } from "../view/notices.ts";
import { liveWork } from "./live.ts";

type Marks = ReadonlyMap<string, "changed" | "new">;

export const useToolChanges = createOnUse<Record<string, Marks | undefined>>({}, () => startToolChanges());

function show(sourceId: string, { changed, added, removed }: ToolChanges): void {
  const marks: Marks = new Map([
    ...changed.map((name) => [name, "changed"] as const),
    ...added.map((name) => [name, "new"] as const),
  ]);
  useToolChanges.setState({ [sourceId]: marks });
  const parts = [
    changed.length > 0 && `${plural(changed.length, "tool")} changed`,
    added.length > 0 && `${plural(added.length, "tool")} added`,
    removed.length > 0 && `${listOf(removed, "and", 4)} removed`,
  ].filter(Boolean);
  const compare = { label: "Compare", run: () => openCompare({ sourceId, earlier: true }) };
  if (parts.length > 0) notify(`${findSource(sourceId)?.name}: ${parts.join(", ")}.`, "info", compare);
}

/** A reply from before a restart says so. It is held to the new schema, so it no longer marks its tool. */
function markRepliesOld(sourceId: string, from: string): void {
  const isOwn = (key: string) => key.startsWith(toolKey(sourceId, ""));
  useRuns.setState(({ shown, outcomes }) => ({
    outcomes: Object.fromEntries(Object.entries(outcomes).filter(([key]) => !isOwn(key))),
    shown: mapValues(shown, (run, key) => {
      const outcome = outcomes[key];
      return isOwn(key) && !run.past && outcome ? { ...run, past: { outcome, masked: false, from } } : run;
    }),
  }));
}

export const startToolChanges: () => void = once(() => {
  useDocuments.subscribe(({ documents }, before) => {
    keepEarlier(documents, before.documents);
    for (const [id, { content }] of documents) {
      const previous = before.documents.get(id)?.content;
      const origin = findSource(id)?.origin;
      if (!previous || previous === content || !origin || !isMcpOrigin(origin)) continue;
      liveWork.changesBetween(previous.text, content.text).then((changes) => show(id, changes), notifyError);
    }
  });

  // A restart that changes nothing brings no new text, so the marks go when it begins.
  useSources.subscribe(({ sources }, before) => {
    for (const { id, link, origin } of sources) {
      const begins = link === "opening" && before.sources.some((was) => was.id === id && was.link !== "opening");
      const from = origin.kind === "mcp-http" ? "connection before this one" : "server before it was restarted";
      if (begins && isMcpOrigin(origin)) markRepliesOld(id, from);
    }
    for (const [id, marks] of Object.entries(useToolChanges.getState())) {
      const link = sources.find((source) => source.id === id)?.link ?? "opening";
      if (marks && link === "opening") useToolChanges.setState({ [id]: undefined });
    }
  });
});
