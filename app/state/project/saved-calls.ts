// Saving calls, bringing them back to the playground, and running them all.

import { own } from "../../core/json/value.ts";
import { messageOf, Problem } from "../../core/problem.ts";
import type { Preview } from "../../core/project/preview.ts";
import type { CallResult, Plan, ProjectRun, TestEnd } from "../../core/project/report.ts";
import type { CallToSave } from "../../core/project/save-call.ts";
import type { Values } from "../../core/project/variables.ts";
import { isMasked } from "../../core/secrets/mask.ts";
import { listOf } from "../../core/text/phrases.ts";
import type { Refusal } from "../../core/wire/protocol.ts";
import type { CallEntry } from "../../workers/documents/project.ts";
import { createOnUse, once } from "../on-use.ts";
import { PROXY_TROUBLE, proxyFetch, proxyJson } from "../proxy/proxy.ts";
import { adopt } from "../runs/adopt.ts";
import { setMark } from "../runs/marks.ts";
import { toolKey } from "../runs/runs.ts";
import { settingsFor, startSettings } from "../runs/settings.ts";
import { marksOf, rememberSecrets } from "../secrets.ts";
import { openText, whenOpen } from "../sources/open.ts";
import { fetchTool } from "../sources/tool.ts";
import { requestNewSource } from "../sources/twins.ts";
import { tabRecord } from "../store/tab-record.ts";
import { showPane } from "../view/layout.ts";
import { notify } from "../view/notices.ts";
import { navigate } from "../view/selection.ts";
import { attachProjectFiles, checkProjectFiles } from "./attachments.ts";
import {
  changeProject,
  editingOf,
  openIdOf,
  pageSource,
  projectWork,
  refreshProject,
  startProject,
  useProject,
} from "./project.ts";

type Results = Partial<TestEnd> & {
  results: ReadonlyMap<string, CallResult>;
  /** The names of the calls that are yet to end, the running one first. */
  waiting: string[];
  problem?: string;
  cancel?: AbortController;
};

export const useResults = createOnUse<Results>({ results: new Map(), waiting: [] }, () => startResults());

function setResult(name: string, result: CallResult | undefined): void {
  const results = new Map(useResults.getState().results);
  if (result) results.set(name, result);
  else results.delete(name);
  useResults.setState(({ waiting }) => ({ results, waiting: waiting.filter((each) => each !== name) }));
}

const startResults: () => void = once(() => {
  useProject.subscribe(({ file }, before) => {
    if (file?.path !== before.file?.path)
      useResults.setState({ results: new Map(), problem: undefined, report: undefined });
  });
});

export type NewCall = Pick<CallToSave, "name" | "argumentsText" | "expectStatus" | "outcome"> & {
  sourceId: string;
  toolId: string;
  timeoutMs?: number;
};

/** By `toolKey`, the saved call that was last opened or saved there. */
const inPlayground = tabRecord<Record<string, string>>("saved-call-names");

const noteName = (sourceId: string, toolId: string, name: string) =>
  inPlayground.write({ ...inPlayground.read(), [toolKey(sourceId, toolId)]: name });

/** The saved call that the playground came from, or else a name that no call has. */
export function suggestedName(sourceId: string, toolId: string): string {
  const names = new Set(useProject.getState().calls.map(({ name }) => name));
  const last = inPlayground.read()?.[toolKey(sourceId, toolId)];
  if (last !== undefined && names.has(last)) return last;
  let name = toolId;
  for (let count = 2; names.has(name); count++) name = `${toolId} ${count}`;
  return name;
}

const toSave = ({ sourceId, timeoutMs, ...call }: NewCall) => ({
  ...call,
  settings: { ...settingsFor(sourceId, call.toolId), timeoutMs },
});

/** Writes nothing. Rejects with a `Problem` where `saveCall` would. */
export async function previewCall(call: NewCall): Promise<Preview> {
  await Promise.all([startProject(), startSettings()]);
  const { file, problem } = useProject.getState();
  if (!file || problem) throw new Problem(problem ?? "No project file is open.");
  await checkProjectFiles(call.argumentsText);
  return projectWork.previewCall(editingOf(file), pageSource(call.sourceId), toSave(call));
}

/** Resolves to a function that puts back the call that it replaced. */
export async function saveCall(call: NewCall): Promise<() => Promise<void>> {
  const { name, sourceId, toolId } = call;
  await Promise.all([startProject(), startSettings()]);
  await checkProjectFiles(call.argumentsText);
  let before: string | undefined;
  await changeProject((editing) => {
    before = editing.text;
    return projectWork.addCall(editing, pageSource(sourceId), toSave(call));
  });
  setResult(name, undefined);
  noteName(sourceId, toolId, name);
  return () => changeProject((editing) => projectWork.restoreCall(editing, name, before));
}

/** Resolves to a function that undoes it. */
export async function removeCall(name: string): Promise<() => Promise<void>> {
  let before: string | undefined;
  await changeProject((editing) => {
    before = editing.text;
    return projectWork.removeCall(editing, name);
  });
  return () => changeProject((editing) => projectWork.restoreCall(editing, name, before));
}

export const moveCall = (name: string, by: number) =>
  changeProject((editing) => projectWork.moveCall(editing, name, by));

/** What the calls would start, reach and read, and the revision of the file that this holds for. */
export async function planRun(only?: string[]): Promise<{ run: ProjectRun; plan: Plan }> {
  await refreshProject();
  const { file, problem } = useProject.getState();
  if (!file || problem) throw new Problem(problem ?? "No project file is open.");
  const run = { path: file.path, revision: file.revision, only };
  return { run, plan: await proxyJson<Plan>("/project/plan", { json: run }) };
}

export function enterValues(entered: Values): void {
  rememberSecrets(Object.values(entered));
  useProject.setState(({ values }) => ({ values: { ...values, ...entered } }));
}

export const testOptions = tabRecord<Pick<ProjectRun, "strict" | "baseline">>("test-options");

/** Call it only once the user has seen the plan. */
export async function runCalls(run: ProjectRun): Promise<void> {
  const { calls, values } = useProject.getState();
  const names = run.only ?? calls.map(({ name }) => name);
  const cancel = new AbortController();
  const results = new Map([...useResults.getState().results].filter(([name]) => !names.includes(name)));
  useResults.setState({ results, waiting: names, problem: undefined, report: undefined, cancel });
  try {
    const response = await proxyFetch("/project/run", { json: { ...run, values }, signal: cancel.signal });
    for await (const line of linesOf(response)) {
      const result: CallResult | TestEnd | Refusal = JSON.parse(line);
      if ("message" in result) throw new Problem(result.message);
      if ("report" in result) useResults.setState(result);
      else takeResult(result);
    }
  } catch (error) {
    const problem = error instanceof TypeError ? PROXY_TROUBLE.lost : messageOf(error);
    if (!cancel.signal.aborted) useResults.setState({ problem });
  } finally {
    useResults.setState({ waiting: [], cancel: undefined });
  }
}

function takeResult(result: CallResult): void {
  setResult(result.name, result);
  const known = Object.entries(result.captured ?? {}).filter(([, text]) => !isMasked(text));
  if (known.length > 0)
    useProject.setState(({ captured }) => ({ captured: { ...captured, ...Object.fromEntries(known) } }));
}

async function* linesOf({ body }: Response): AsyncGenerator<string> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/** Whether a call can be brought to the playground without starting anything or reading a variable. */
export const opensWithoutPlan = ({ source, variables }: CallEntry): boolean =>
  openIdOf(source) !== undefined && variables.every((name) => Object.hasOwn(useProject.getState().values, name));

/** Takes from the proxy's environment the variables of a plan that the user has seen. */
export async function fetchValues(run: ProjectRun, { variables }: Plan): Promise<void> {
  const known = useProject.getState().values;
  const names = variables.filter(({ name, isSet }) => isSet && !Object.hasOwn(known, name)).map(({ name }) => name);
  if (names.length > 0) enterValues(await proxyJson("/project/values", { json: { ...run, names } }));
}

/** Shows a saved call in the playground, and opens its source if need be. The call itself is not sent. */
export async function openCall({ name, source }: Pick<CallEntry, "name" | "source">): Promise<void> {
  const { file } = useProject.getState();
  if (!file) throw new Problem("No project file is open.");
  const call = await projectWork.loadCall(editingOf(file), name);
  const opening = () => (call.text === undefined ? requestNewSource(call.request) : openText(source, call.text));
  const sourceId = await whenOpen(openIdOf(source) ?? (await opening()));
  const toolId = await projectWork.toolIdOf(sourceId, call.tool);
  const [tool, argumentsText] = await Promise.all([
    fetchTool(sourceId, toolId),
    attachProjectFiles(call.files, call.argumentsText),
    startSettings(),
  ]);
  for (const [field, mark] of Object.entries(call.marks ?? {}))
    if (!own(marksOf(sourceId), field)) setMark(sourceId, field, mark);
  adopt({ sourceId, tool, argumentsText, entered: call.entered, isExact: true });
  noteName(sourceId, toolId, name);
  navigate({ source: sourceId, tool: toolId });
  showPane("playground");
  if (call.missing.length > 0)
    notify(
      `This tab has no value for ${listOf(call.missing, "and", 10)}. Fill in what is blank before you press Run.`,
      "warning",
    );
}
