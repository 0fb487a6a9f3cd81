// Reads and changes the project file's text, which may hold whole descriptions and numbers that only text can carry.

import type { Entered } from "../../core/history/sent.ts";
import { parseJson, stringifyJson } from "../../core/json/text.ts";
import { asObject, mapValues, own, setOwn } from "../../core/json/value.ts";
import type { Finding } from "../../core/model.ts";
import { Problem } from "../../core/problem.ts";
import { filesNamedIn } from "../../core/project/attachments.ts";
import { clearSecrets } from "../../core/project/clear-secrets.ts";
import { emptyProject, formatProject, parseProject } from "../../core/project/file.ts";
import type { Project, SavedCall, SavedSource } from "../../core/project/model.ts";
import { type Preview, previewOf } from "../../core/project/preview.ts";
import { type CallToSave, saveCall } from "../../core/project/save-call.ts";
import { type OpenSource, type Saving, saveSource } from "../../core/project/save-source.ts";
import { settingsOf, wholeCall } from "../../core/project/settings.ts";
import { expandSource, keysOfSource, requestOf, savedSourceOf } from "../../core/project/sources.ts";
import { capturesIn, expandKnown, expandKnownValue, type Values, variablesIn } from "../../core/project/variables.ts";
import type { Marks } from "../../core/secrets/classify.ts";
import { Masker } from "../../core/secrets/masker.ts";
import { findTool } from "../../core/sources/select.ts";
import { quote } from "../../core/text/phrases.ts";
import type { SourceOrigin, SourceRequest } from "../../core/wire/origin.ts";
import { sourceById } from "./open.ts";

export type CallEntry = Pick<SavedCall, "name" | "source" | "tool" | "expectStatus"> & {
  outcome?: CallToSave["outcome"];
  variables: string[];
};
export type ProjectOutline = {
  calls: CallEntry[];
  /** Of secrets that the file holds in clear. */
  warnings?: Finding[];
  mappings: NonNullable<Project["mappings"]>;
  /** The id of each saved source that is open, by its key. */
  open: [key: string, id: string][];
};

/** The file's text, and all else that a change needs. */
export type Editing = Omit<Saving, "project" | "captured"> & { text?: string; captured?: Values };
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
    return {
      name,
      source,
      tool,
      expectStatus,
      outcome: call.expect?.outcome,
      variables: variablesIn(wholeCall(call, own(project.sources, source) ?? {})),
    };
  });
  const holdsTexts = Object.values(project.sources).some((source) => source.text !== undefined);
  const open: ProjectOutline["open"] = [];
  for (const { id, origin, text: blob } of sources) {
    const pasted = blob && holdsTexts ? new Masker(secrets).knownInSchema(await blob.text()) : undefined;
    for (const key of keysOfSource(project, savedSourceOf(origin, pasted, folders), folders.folder, values, origin))
      open.push([key, id]);
  }
  return { calls, mappings: project.mappings ?? [], open, warnings: clearSecrets(project) };
}

const parsed = (captured: Values = {}) => mapValues(captured, (text) => parseJson(text));

async function edit(
  { text, captured, ...rest }: Editing,
  change: (saving: Saving) => void | Promise<void>,
): Promise<Edited> {
  const project = projectOf(text);
  await change({ ...rest, project, captured: parsed(captured) });
  const plain = [...new Set([...(project.plainVariables ?? []), ...rest.plainVariables])];
  const named = plain.length > 0 ? variablesIn([project.sources, project.calls]) : [];
  const used = plain.filter((name) => named.includes(name) || project.plainVariables?.includes(name));
  return {
    text: formatProject({ ...project, plainVariables: used.length > 0 ? used : undefined }, text),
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

/** What `addCall` would write. */
export async function previewCall(...given: Parameters<typeof addCall>): Promise<Preview> {
  const [editing, , { name }] = given;
  const { text } = await addCall(...given);
  return previewOf(projectOf(editing.text), projectOf(text), name);
}

export const removeCall = (editing: Editing, name: string) =>
  edit(editing, ({ project }) => {
    project.calls = project.calls.filter((call) => call.name !== name);
  });

/** Puts a call back as the file held it when its text was `before`. */
export const restoreCall = (editing: Editing, name: string, before: string | undefined) =>
  edit(editing, ({ project: { calls } }) => {
    const earlier = projectOf(before).calls;
    const [was, is] = [earlier, calls].map((each) => each.findIndex((call) => call.name === name)) as [number, number];
    if (was >= 0) calls.splice(is < 0 ? was : is, Number(is >= 0), earlier[was] as SavedCall);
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
  entered: Entered;
  marks?: Marks;
  files: string[];
  /** The variables and captures that have no value. Each leaves a mask. */
  missing: string[];
};

/** A saved call as the playground holds it. */
export function loadCall({ text, folders: { folder }, values, captured }: Editing, name: string): LoadedCall {
  const project = projectOf(text);
  const saved = project.calls.find((call) => call.name === name);
  if (!saved) throw new Problem(`The project file no longer holds ${quote(name)}.`);
  const taken = parsed(captured);
  const lookUp = { env: (each: string) => own(values, each), call: (each: string) => own(taken, each) };
  const written = own(project.sources, saved.source) ?? {};
  const { expect, ...whole } = wholeCall(saved, written);
  const source = expandSource(written, { env: (each) => lookUp.env(each) ?? "" });
  const { settings: choices, bound } = settingsOf(expandKnown(whole, lookUp), source, folder);
  const args = asObject(expandKnownValue(whole.arguments ?? {}, lookUp));
  const request = requestOf(saved.source, source, folder);
  const hasTwin = Object.entries(project.sources).some(
    ([key, each]) => key !== saved.source && isTwinOf(each, written),
  );
  return {
    request: hasTwin && request.kind !== "demo" ? { ...request, label: saved.source } : request,
    text: source.text,
    tool: expandKnown(whole.tool, lookUp),
    argumentsText: stringifyJson(args, 2),
    entered: { choices, bound },
    marks: written.fields,
    files: filesNamedIn(args),
    missing: [
      ...variablesIn(whole).filter((each) => lookUp.env(each) === undefined),
      ...capturesIn(whole).filter((each) => lookUp.call(each) === undefined),
    ],
  };
}

const isTwinOf = (a: SavedSource, b: SavedSource) =>
  (a.url ?? a.command) !== undefined &&
  stringifyJson([a.url, a.command, a.cwd]) === stringifyJson([b.url, b.command, b.cwd]);

export const toolIdOf = (sourceId: string, idOrRoute: string): string => findTool(sourceById(sourceId), idOrRoute).id;

export async function haveSameBytes(a: Blob, b: Blob): Promise<boolean> {
  if (a.size !== b.size) return false;
  const [first, second] = [new Uint8Array(await a.arrayBuffer()), new Uint8Array(await b.arrayBuffer())];
  return first.every((byte, at) => byte === second[at]);
}
