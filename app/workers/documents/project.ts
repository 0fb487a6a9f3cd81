// Reads and changes the project file's text, which may hold whole descriptions and numbers that only text can carry.
import type { Bound, CallSettings } from "../../core/call/model.ts";
import { stringifyJson } from "../../core/json/text.ts";
import { own, setOwn } from "../../core/json/value.ts";
import { Problem } from "../../core/problem.ts";
import { emptyProject, formatProject, parseProject } from "../../core/project/file.ts";
import type { Project, SavedCall } from "../../core/project/model.ts";
import { type CallToSave, saveCall } from "../../core/project/save-call.ts";
import { type OpenSource, type Saving, saveSource } from "../../core/project/save-source.ts";
import { settingsOf } from "../../core/project/settings.ts";
import { expandSource, keyOfSource, requestOf, savedSourceOf } from "../../core/project/sources.ts";
import { expandVariables, type Values, variablesIn } from "../../core/project/variables.ts";
import { Masker } from "../../core/secrets/masker.ts";
import { findTool } from "../../core/sources/select.ts";
import { quote } from "../../core/text/phrases.ts";
import type { SourceOrigin, SourceRequest } from "../../core/wire/origin.ts";
import { sourceById } from "./open.ts";

export type CallEntry = Pick<SavedCall, "name" | "source" | "tool" | "expectStatus"> & { variables: string[] };
export type ProjectOutline = {
  calls: CallEntry[];
  mappings: NonNullable<Project["mappings"]>;
  /** The id of each saved source that is open, by its key. */
  open: [key: string, id: string][];
};

/** The file's text, and all else that a change needs. */
export type Editing = Omit<Saving, "project"> & { text?: string };
export type Edited = { text: string; values: Values };
export type PageSource = { id: string; origin: SourceOrigin; text?: Blob };

const projectOf = (text?: string) => (text === undefined ? emptyProject() : parseProject(text));

export async function outline(
  { text, folders, values, secrets }: Editing,
  sources: PageSource[],
): Promise<ProjectOutline> {
  const project = projectOf(text);
  const calls = project.calls.map((call) => {
    const { name, source, tool, expectStatus } = call;
    return { name, source, tool, expectStatus, variables: variablesIn(call) };
  });
  const holdsTexts = Object.values(project.sources).some((source) => source.text !== undefined);
  const open: ProjectOutline["open"] = [];
  for (const { id, origin, text: blob } of sources) {
    const pasted = blob && holdsTexts ? new Masker(secrets).knownInSchema(await blob.text()) : undefined;
    const key = keyOfSource(project, savedSourceOf(origin, pasted, folders), folders.folder, values);
    if (key !== undefined) open.push([key, id]);
  }
  return { calls, mappings: project.mappings ?? [], open };
}

async function edit({ text, ...rest }: Editing, change: (saving: Saving) => void | Promise<void>): Promise<Edited> {
  const project = projectOf(text);
  await change({ ...rest, project });
  const plain = [...new Set([...(project.plainVariables ?? []), ...rest.plainVariables])];
  const used = plain.filter((name) => variablesIn([project.sources, project.calls]).includes(name));
  return {
    text: formatProject({ ...project, plainVariables: used.length > 0 ? used : undefined }),
    values: rest.values,
  };
}

const openSourceOf = async ({ origin, text }: PageSource): Promise<OpenSource> => ({
  origin,
  text: await text?.text(),
});

export const addCall = (
  editing: Editing,
  from: PageSource,
  { toolId, ...call }: Omit<CallToSave, "tool"> & { toolId: string },
) =>
  edit(editing, async (saving) => {
    const source = sourceById(from.id);
    saveCall(saving, await openSourceOf(from), source, { ...call, tool: findTool(source, toolId) });
  });

export const removeCall = (editing: Editing, name: string) =>
  edit(editing, ({ project }) => {
    project.calls = project.calls.filter((call) => call.name !== name);
  });

/** Puts back a call that the file held when its text was `before`. */
export const restoreCall = (editing: Editing, name: string, before: string | undefined) =>
  edit(editing, ({ project: { calls } }) => {
    const earlier = projectOf(before).calls;
    const at = earlier.findIndex((call) => call.name === name);
    if (at >= 0 && !calls.some((call) => call.name === name)) calls.splice(at, 0, earlier[at] as SavedCall);
  });

/** Calls run in the file's order. */
export const moveCall = (editing: Editing, name: string, by: number) =>
  edit(editing, ({ project: { calls } }) => {
    const at = calls.findIndex((call) => call.name === name);
    if (at >= 0) calls.splice(Math.max(0, at + by), 0, ...calls.splice(at, 1));
  });

/** No targets remove the tool's mapping. A tool has one source of schemas at a time. */
export const setMapping = (
  editing: Editing,
  tools: PageSource,
  schemas: PageSource,
  toolName: string,
  targets: string[],
) =>
  edit(editing, async (saving) => {
    const keys = {
      source: saveSource(saving, await openSourceOf(tools)),
      schemas: saveSource(saving, await openSourceOf(schemas)),
    };
    const mappings = saving.project.mappings ?? [];
    for (const each of mappings) if (each.source === keys.source) delete each.tools[toolName];
    const known = mappings.find((each) => each.source === keys.source && each.schemas === keys.schemas);
    const mapping = known ?? { ...keys, tools: {} };
    if (targets.length > 0) setOwn(mapping.tools, toolName, targets);
    const left = [...mappings, ...(known ? [] : [mapping])].filter((each) => Object.keys(each.tools).length > 0);
    saving.project.mappings = left.length > 0 ? left : undefined;
  });

export type LoadedCall = {
  request: SourceRequest;
  text?: string;
  tool: string;
  argumentsText: string;
  settings: CallSettings;
  bound: Bound;
};

/** A saved call as the playground holds it. A variable that has no value leaves its field empty. */
export function loadCall(text: string | undefined, name: string, folder: string, values: Values): LoadedCall {
  const project = projectOf(text);
  const saved = project.calls.find((call) => call.name === name);
  if (!saved) throw new Problem(`The project file no longer holds ${quote(name)}.`);
  const lookUp = (variable: string) => own(values, variable) ?? "";
  const call = expandVariables(saved, lookUp);
  const source = expandSource(own(project.sources, saved.source) ?? {}, lookUp);
  return {
    request: requestOf(saved.source, source, folder),
    text: source.text,
    tool: call.tool,
    argumentsText: stringifyJson(call.arguments ?? {}, 2),
    ...settingsOf(call, source, folder),
  };
}

export const toolIdOf = (sourceId: string, idOrRoute: string): string => findTool(sourceById(sourceId), idOrRoute).id;
