// Each source's latest sweep. The proxy runs it, and the store keeps its result.
import { useEffect } from "react";
import { create } from "zustand";
import { tryParseJson } from "../../core/json/text.ts";
import { asObject, own } from "../../core/json/value.ts";
import { messageOf, Problem } from "../../core/problem.ts";
import type { SweepChoices } from "../../core/sweep/model.ts";
import type { Outcome } from "../../core/verdict/model.ts";
import {
  type LiveProgress,
  type MoreValues,
  SWEEP_PARTS,
  SWEEP_VERSION,
  type SweepJob,
  type SweepResult,
  type SweepStatus,
} from "../../core/wire/sweep.ts";
import { judgeOptions } from "../judge/options.ts";
import { startProject, useProject } from "../project/project.ts";
import { hasProxy, proxyFetch, proxyJson } from "../proxy/proxy.ts";
import { settingsFor, startSettings } from "../runs/settings.ts";
import { secretValues } from "../secrets.ts";
import { useDocuments, workerGroup } from "../sources/documents.ts";
import { findSource } from "../sources/sources.ts";
import { blobCollection } from "../store/store.ts";
import { useSweptOutcomes } from "./outcomes.ts";

export type SweepState = {
  /** Whether the store and the proxy have been asked. */
  isRestored?: boolean;
  result?: SweepResult;
  sightings?: Blob;
  running?: { progress?: LiveProgress; isCancelled?: boolean };
  problem?: string;
  /** What the user has typed and ticked since the page was loaded. A tick is never stored, since it may allow a write. */
  values?: SweepResult["values"];
  ticks?: SweepChoices["ticks"];
};

export type Limits = Pick<SweepJob, "maxRequests" | "rate">;

const POLL_MS = 150;
const NONE: SweepState = {};

const useSweeps = create<Record<string, SweepState>>(() => ({}));
const stored = {
  result: blobCollection("sweeps"),
  sightings: blobCollection("sweep-sightings"),
  recording: blobCollection("sweep-recordings"),
};
const sweptWith = new Map<string, string>();
const restoring = new Map<string, Promise<void>>();

export const sweepWork = workerGroup<typeof import("../../workers/documents/sweep.ts")>("sweep");

const pathOf = (sourceId: string) => `/sweeps/${encodeURIComponent(sourceId)}`;
const stateOf = (sourceId: string) => own(useSweeps.getState(), sourceId) ?? NONE;

export const changeSweep = (sourceId: string, change: SweepState): void =>
  useSweeps.setState({ [sourceId]: { ...stateOf(sourceId), ...change } });

/** Restoring sends nothing to the source. */
export function useSweep<T>(sourceId: string, select: (state: SweepState) => T): T {
  useEffect(() => void restoreSweep(sourceId), [sourceId]);
  return useSweeps((all) => select(own(all, sourceId) ?? NONE));
}

export function restoreSweep(sourceId: string): Promise<void> {
  const restored = restoring.get(sourceId) ?? restore(sourceId);
  restoring.set(sourceId, restored);
  return restored;
}

async function restore(sourceId: string): Promise<void> {
  const [result, sightings, status] = await Promise.all([
    stored.result.get(sourceId),
    stored.sightings.get(sourceId),
    hasProxy ? proxyJson<SweepStatus | null>(pathOf(sourceId)).catch(() => null) : null,
  ]);
  await show(sourceId, result, sightings);
  const isNews =
    status?.state === "running" ||
    (status?.state === "ended" && status.endedAt > (stateOf(sourceId).result?.endedAt ?? 0));
  if (isNews) void follow(sourceId);
  changeSweep(sourceId, { isRestored: true });
}

async function show(sourceId: string, text: Blob | undefined, sightings: Blob | undefined): Promise<void> {
  const value = text && tryParseJson(await text.text());
  if (asObject(value).version !== SWEEP_VERSION) return;
  const result = value as unknown as SweepResult;
  const judged = result.report.tools.filter(({ outcome }) => outcome !== "skipped" && outcome !== "unreached");
  useSweptOutcomes.setState({ [sourceId]: new Map(judged.map(({ id, outcome }) => [id, outcome as Outcome])) });
  changeSweep(sourceId, { result, sightings });
}

async function follow(sourceId: string): Promise<void> {
  const path = pathOf(sourceId);
  changeSweep(sourceId, { running: {}, problem: undefined });
  try {
    for (;;) {
      const status = await proxyJson<SweepStatus | null>(path);
      if (!status) throw new Problem("The proxy no longer has this sweep; it may have been restarted.");
      if (status.state === "failed") throw new Problem(status.problem);
      if (status.state === "ended") break;
      // A source that is closed is called no more.
      if (!findSource(sourceId)) await cancelSweep(sourceId);
      changeSweep(sourceId, { running: { ...stateOf(sourceId).running, progress: status.progress } });
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    const parts = await Promise.all(SWEEP_PARTS.map(async (part) => (await proxyFetch(`${path}/${part}`)).blob()));
    for (const [index, part] of SWEEP_PARTS.entries()) void stored[part].put(sourceId, parts[index] as Blob);
    await show(sourceId, parts[0], parts[1]);
  } catch (error) {
    changeSweep(sourceId, { problem: messageOf(error) });
  } finally {
    changeSweep(sourceId, { running: undefined });
  }
}

export const valuesOf = ({ values, result }: SweepState): SweepResult["values"] => values ?? result?.values ?? [];

const choicesOf = (sourceId: string) => ({ values: valuesOf(stateOf(sourceId)), ticks: stateOf(sourceId).ticks ?? {} });

function openSource(sourceId: string) {
  const [source, document] = [findSource(sourceId), useDocuments.getState().documents.get(sourceId)];
  if (!source || !document) throw new Problem("This source is no longer open.");
  return { ...source, ...document.content, name: document.content.name };
}

/** Sends nothing. */
export async function planSweep(sourceId: string) {
  await startSettings();
  return sweepWork.plan(
    sourceId,
    openSource(sourceId).origin,
    settingsFor(sourceId, ""),
    choicesOf(sourceId),
    secretValues(),
  );
}

/** Call it only once the user has seen the plan. */
export async function startSweep(sourceId: string, limits: Limits): Promise<void> {
  await startProject();
  const { name, address, text, files, origin, revision } = openSource(sourceId);
  const { file, open, problem } = useProject.getState();
  const key = open.find(([, id]) => id === sourceId)?.[0];
  const job: SweepJob = {
    ...{ name, address, origin, revision, ...limits, ...judgeOptions() },
    settings: settingsFor(sourceId, ""),
    choices: choicesOf(sourceId),
    project: file?.text && key !== undefined && !problem ? { text: file.text, key } : undefined,
    secrets: secretValues(),
  };
  sweptWith.set(sourceId, JSON.stringify(job.settings));
  const body = new FormData();
  body.set("job", JSON.stringify(job));
  body.set("text", text);
  if (files) body.set("files", files);
  await proxyFetch(pathOf(sourceId), { method: "POST", body });
  void follow(sourceId);
}

/** Makes the calls that are left, and tries tools again with these values. False means that the proxy has let the sweep go, and a new one is needed. */
export async function goOn(
  sourceId: string,
  given: { toolId: string; name: string; text: string }[],
): Promise<boolean> {
  const values = [
    ...new Map([
      ...valuesOf(stateOf(sourceId)),
      ...given.map(({ toolId, name, text }): [string, string] => [`${toolId}.${name}`, text]),
    ]),
  ];
  changeSweep(sourceId, { values });
  // A sweep that has stopped keeps its credentials, and they may be what stopped it.
  if (sweptWith.get(sourceId) !== undefined && sweptWith.get(sourceId) !== JSON.stringify(settingsFor(sourceId, "")))
    return false;
  const more: MoreValues = { toolIds: given.map(({ toolId }) => toolId), values };
  const goesOn = await proxyJson<boolean>(`${pathOf(sourceId)}/more`, { json: more });
  if (goesOn) void follow(sourceId);
  return goesOn;
}

export async function cancelSweep(sourceId: string): Promise<void> {
  changeSweep(sourceId, { running: { ...stateOf(sourceId).running, isCancelled: true } });
  // A proxy that cannot be asked shows in the next poll.
  await proxyFetch(`${pathOf(sourceId)}/cancel`, { method: "POST" }).catch(() => {});
}

export async function discardSweep(sourceId: string): Promise<void> {
  useSweeps.setState({ [sourceId]: { isRestored: true } });
  useSweptOutcomes.setState({ [sourceId]: undefined });
  const released = hasProxy && proxyFetch(pathOf(sourceId), { method: "DELETE" }).catch(() => {});
  await Promise.all([released, ...SWEEP_PARTS.map((part) => stored[part].remove(sourceId))]);
}

/** The masked calls of the latest sweep, unless they were too large to keep. */
export async function recordingOf(sourceId: string): Promise<Blob | undefined> {
  const recording = await stored.recording.get(sourceId);
  return recording?.size ? recording : undefined;
}
