// The project file. It is the only copy: every change is made to what the file holds at that moment, and saved at once.

import { messageOf, Problem } from "../../core/problem.ts";
import { PROJECT_FILE, type ProjectOnDisk } from "../../core/project/report.ts";
import type { Values } from "../../core/project/variables.ts";
import type { Edited, Editing, PageSource, ProjectOutline } from "../../workers/documents/project.ts";
import { createOnUse, once } from "../on-use.ts";
import { onProxyBack } from "../proxy/events.ts";
import { hasProxy, proxyJson } from "../proxy/proxy.ts";
import { secretValues, useSecrets } from "../secrets.ts";
import { useDocuments, workerGroup } from "../sources/documents.ts";
import { findSource, useSources } from "../sources/sources.ts";
import { collection } from "../store/store.ts";

type ProjectState = ProjectOutline & {
  file?: ProjectOnDisk;
  /** Why the file cannot be read. */
  problem?: string;
  /** The secrets behind the file's variables, where the page knows them. They are for this file alone. */
  values: Values;
  /** What the last run captured, as JSON text. */
  captured?: Values;
};

const EMPTY: ProjectOutline = { calls: [], mappings: [], open: [], warnings: [] };
const PATH_KEY = "outshape.project";
const MOST_TRIES = 5;

export const useProject = createOnUse<ProjectState>({ ...EMPTY, values: {} }, () => startProject());
export const projectWork = workerGroup<typeof import("../../workers/documents/project.ts")>("project");

/** On a static host there is no disk, so the text is kept with the user's other work. */
const withoutDisk = collection<string>("project", 1, (text) => typeof text === "string");

let chosenPath: string | undefined;

/** The file beside where Outshape was started, until this tab opens another. */
const currentPath = () => chosenPath ?? remembering(() => sessionStorage.getItem(PATH_KEY)) ?? PROJECT_FILE;

function remembering<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

async function read(from: string): Promise<ProjectOnDisk> {
  if (hasProxy) return proxyJson(`/project?${new URLSearchParams({ path: from })}`);
  const text = await withoutDisk.get(PROJECT_FILE);
  return { path: PROJECT_FILE, folder: "/", cwd: "/", text, revision: text ?? "" };
}

/** Resolves to nothing when the file has changed since it was read. */
async function write(file: ProjectOnDisk, text: string): Promise<ProjectOnDisk | null> {
  if (hasProxy)
    return proxyJson("/project", { method: "PUT", json: { path: file.path, revision: file.revision, text } });
  await withoutDisk.put(PROJECT_FILE, text);
  return { ...file, text, revision: text };
}

export const editingOf = ({ text, folder, cwd }: ProjectOnDisk): Editing => ({
  text,
  folders: { folder, cwd },
  values: useProject.getState().values,
  captured: useProject.getState().captured,
  secrets: secretValues(),
  plainVariables: useSecrets.getState().plainVariables,
});

export function pageSource(id: string): PageSource {
  const source = findSource(id);
  if (!source) throw new Problem("This source is no longer open.");
  if (source.origin.kind !== "text" || source.origin.demo) return { id, origin: source.origin };
  const text = useDocuments.getState().documents.get(id)?.content.text;
  return { id, origin: { kind: "text", name: source.name }, text };
}

let shows = 0;

async function show(file: ProjectOnDisk): Promise<void> {
  const number = ++shows;
  const sources = useSources.getState().sources.map(({ id }) => pageSource(id));
  const outline = file.text === undefined ? EMPTY : await projectWork.outline(editingOf(file), sources);
  if (number === shows) useProject.setState({ ...outline, file, problem: undefined });
}

export async function refreshProject(): Promise<void> {
  try {
    await show(await read(currentPath()));
  } catch (error) {
    useProject.setState({ problem: messageOf(error) });
  }
}

/** A file that does not exist yet is made by the first save. */
export async function openProject(given: string): Promise<void> {
  const file = await read(given);
  if (file.path !== useProject.getState().file?.path) useProject.setState({ values: {}, captured: {} });
  chosenPath = file.path;
  remembering(() => sessionStorage.setItem(PATH_KEY, file.path));
  await show(file);
}

/** If an editor or another tab writes in between, the change is made again on what they wrote. */
export async function changeProject(edit: (editing: Editing) => Promise<Edited>): Promise<void> {
  await startProject();
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const file = await read(currentPath());
    const { text, values } = await edit(editingOf(file));
    const saved = await write(file, text);
    if (!saved) continue;
    useProject.setState({ values });
    return show(saved);
  }
  throw new Problem("The project file keeps changing, so nothing was saved. Try again.");
}

export const openIdOf = (key: string): string | undefined => new Map(useProject.getState().open).get(key);

/** The mappings of an open source's tools. `schemasSourceId` is unset while the source of the schemas is not open. */
export function mappingsFor(sourceId: string) {
  const { mappings, open } = useProject.getState();
  return mappings
    .filter(({ source }) => open.some(([key, id]) => key === source && id === sourceId))
    .map(({ schemas, tools }) => ({ schemasSourceId: openIdOf(schemas), schemasName: schemas, tools }));
}

/** No targets remove the tool's mapping. */
export const setMapping = (toolsSourceId: string, schemasSourceId: string, toolName: string, targets: string[]) =>
  changeProject((editing) =>
    projectWork.setMapping(editing, pageSource(toolsSourceId), pageSource(schemasSourceId), toolName, targets),
  );

/** Settles when the file has been read for the first time. */
export const startProject: () => Promise<void> = once(async () => {
  useSources.subscribe(() => {
    const { file } = useProject.getState();
    if (file?.text !== undefined) show(file).catch(() => {});
  });
  addEventListener("focus", refreshProject);
  onProxyBack(refreshProject);
  await refreshProject();
});
