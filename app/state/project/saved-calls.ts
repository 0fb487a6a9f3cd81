// Saving calls, bringing them back to the playground, and running them all.

import type { Bound } from "../../core/call/model.ts";
import { destinationOf } from "../../core/call/settings.ts";
import { messageOf, Problem } from "../../core/problem.ts";
import type { CallResult, Plan, ProjectRun } from "../../core/project/report.ts";
import type { Values } from "../../core/project/variables.ts";
import { bindingOf } from "../../core/secrets/bound.ts";
import type { Refusal } from "../../core/wire/protocol.ts";
import type { CallEntry, LoadedCall } from "../../workers/documents/project.ts";
import { createOnUse, once } from "../on-use.ts";
import { PROXY_TROUBLE, proxyFetch, proxyJson } from "../proxy/proxy.ts";
import { setDraft } from "../runs/drafts.ts";
import { chooseForSource, chooseForTool, enterFor, settingsFor, startSettings } from "../runs/settings.ts";
import { rememberSecrets } from "../secrets.ts";
import { openText, requestSource, whenOpen } from "../sources/open.ts";
import { fetchTool } from "../sources/tool.ts";
import { showPane } from "../view/layout.ts";
import { navigate } from "../view/selection.ts";
import { changeProject, openIdOf, pageSource, projectWork, refreshProject, useProject } from "./project.ts";

type Results = {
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
    if (file?.path !== before.file?.path) useResults.setState({ results: new Map(), problem: undefined });
  });
});

export type NewCall = {
  name: string;
  sourceId: string;
  toolId: string;
  argumentsText: string;
  timeoutMs?: number;
  expectStatus?: number;
};

export async function saveCall({ sourceId, timeoutMs, ...call }: NewCall): Promise<void> {
  const settings = { ...settingsFor(sourceId, call.toolId), timeoutMs };
  await changeProject((editing) => projectWork.addCall(editing, pageSource(sourceId), { ...call, settings }));
  setResult(call.name, undefined);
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

/** Call it only once the user has seen the plan. */
export async function runCalls(run: ProjectRun): Promise<void> {
  const { calls, values } = useProject.getState();
  const names = run.only ?? calls.map(({ name }) => name);
  const cancel = new AbortController();
  const results = new Map([...useResults.getState().results].filter(([name]) => !names.includes(name)));
  useResults.setState({ results, waiting: names, problem: undefined, cancel });
  try {
    const response = await proxyFetch("/project/run", { json: { ...run, values }, signal: cancel.signal });
    for await (const line of linesOf(response)) {
      const result: CallResult | Refusal = JSON.parse(line);
      if ("message" in result) throw new Problem(result.message);
      setResult(result.name, result);
    }
  } catch (error) {
    const problem = error instanceof TypeError ? PROXY_TROUBLE.lost : messageOf(error);
    if (!cancel.signal.aborted) useResults.setState({ problem });
  } finally {
    useResults.setState({ waiting: [], cancel: undefined });
  }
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
export async function openCall({ name, source }: CallEntry): Promise<void> {
  const { file, values } = useProject.getState();
  const call = await projectWork.loadCall(file?.text, name, file?.folder ?? "/", values);
  const opening = () => (call.text === undefined ? requestSource(call.request) : openText(source, call.text));
  const sourceId = await whenOpen(openIdOf(source) ?? (await opening()));
  const toolId = await projectWork.toolIdOf(sourceId, call.tool);
  await adoptSettings(sourceId, toolId, call);
  setDraft(sourceId, toolId, call.argumentsText);
  navigate({ source: sourceId, tool: toolId });
  showPane("playground");
}

async function adoptSettings(sourceId: string, toolId: string, { settings, bound }: LoadedCall): Promise<void> {
  const { server, variables, program, mediaType, accept, argv } = settings;
  const [tool] = await Promise.all([fetchTool(sourceId, toolId), startSettings()]);
  if (tool.kind === "mcp") return;
  chooseForSource(sourceId, { server, variables, program });
  chooseForTool(sourceId, toolId, { mediaType, accept, argv });
  const destination = destinationOf(tool, settingsFor(sourceId, toolId));
  if (destination) enterFor(bindingOf(destination), (before) => merged(before, bound));
}

/** What the user has entered for other calls to the same place stays. */
function merged(before: Bound, saved: Bound): Bound {
  const rows = (key: "headers" | "env") => [
    ...new Map([...(before[key] ?? []), ...(saved[key] ?? []).filter(([, value]) => value)]),
  ];
  const credentials = { ...before.credentials, ...saved.credentials };
  return { credentials, headers: rows("headers"), env: rows("env"), token: saved.token || before.token };
}
