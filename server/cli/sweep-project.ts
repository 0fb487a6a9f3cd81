// A sweep starts from the saved calls of the project file in the working folder, and `--save` adds to them.
import { existsSync } from "node:fs";
import { completeSettings, type EnteredSettings } from "../../app/core/call/settings.ts";
import type { Exchange } from "../../app/core/evidence/exchange.ts";
import type { Tool } from "../../app/core/model.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import type { Project } from "../../app/core/project/model.ts";
import { PROJECT_FILE } from "../../app/core/project/report.ts";
import { keyOfSource, savedSourceOf } from "../../app/core/project/sources.ts";
import type { SweepChoices } from "../../app/core/sweep/model.ts";
import { savedCallsOf, seedsOf } from "../../app/core/sweep/seeds.ts";
import { listOf, plural } from "../../app/core/text/phrases.ts";
import type { Session } from "../session/model.ts";
import { printError } from "./output.ts";

const folders = () => ({ folder: process.cwd(), cwd: process.cwd() });

async function readHere(): Promise<{ project: Project }> {
  const [{ readProject }, { emptyProject, parseProject }] = await Promise.all([
    import("../project-file.ts"),
    import("../../app/core/project/file.ts"),
  ]);
  const { text } = await readProject(PROJECT_FILE);
  return { project: text === undefined ? emptyProject() : parseProject(text) };
}

function savedCallsIn(project: Project, { origin, source }: Session) {
  const key = keyOfSource(project, savedSourceOf(origin, undefined, folders()), process.cwd(), {});
  return savedCallsOf(project, key, source);
}

/** A file that cannot be read stops only a sweep that would write to it. */
export async function readSeeds(session: Session, willSave = false): Promise<SweepChoices["seeds"]> {
  if (willSave && session.origin.kind === "text")
    throw new Problem("--save needs a source that can be opened again, not standard input.");
  try {
    return existsSync(PROJECT_FILE) ? seedsOf(savedCallsIn((await readHere()).project, session)) : [];
  } catch (error) {
    if (willSave) throw error;
    printError(`warning: the saved calls are not used. ${messageOf(error)}`);
    return [];
  }
}

/** Each tool's successful call with the longest reply, which shows most of its schema. */
export class BestCalls {
  readonly #best = new Map<Tool, { argumentsText: string; size: number }>();
  readonly #secrets = new Set<string>();

  offer(tool: Tool, { argumentsText = "{}", body }: Exchange, secrets: string[]): void {
    for (const secret of secrets) this.#secrets.add(secret);
    if (body.length > (this.#best.get(tool)?.size ?? -1)) this.#best.set(tool, { argumentsText, size: body.length });
  }

  /** The file is read again, since the page may have saved a call meanwhile. */
  async save(session: Session, entered: EnteredSettings): Promise<void> {
    const { changeProjectFile } = await import("../project-file.ts");
    const { added, variables } = await changeProjectFile(PROJECT_FILE, (project) =>
      this.#addTo(project, session, entered),
    );
    const needs =
      variables.length > 0 ? ` outshape test will need ${listOf(variables, "and")} in its environment.` : "";
    printError(`${plural(added, "call")} saved in ${PROJECT_FILE}.${needs}`);
  }

  /** A tool that has a saved call keeps it, and gets no other. */
  async #addTo(project: Project, session: Session, entered: EnteredSettings) {
    const { saveCall } = await import("../../app/core/project/save-call.ts");
    const { origin, source } = session;
    const had = new Set(savedCallsIn(project, session).map(([toolId]) => toolId));
    const names = new Set(project.calls.map(({ name }) => name));
    const plainVariables = project.plainVariables ?? [];
    const saving = { project, folders: folders(), values: {}, secrets: [...this.#secrets], plainVariables };
    const fresh = [...this.#best].filter(([{ id }]) => !had.has(id));
    for (const [tool, { argumentsText }] of fresh) {
      let name = tool.id;
      for (let count = 2; names.has(name); count += 1) name = `${tool.id} ${count}`;
      names.add(name);
      const settings = completeSettings(origin, tool, entered);
      saveCall(saving, { origin }, source, { name, tool, argumentsText, settings });
    }
    return { added: fresh.length, variables: Object.keys(saving.values) };
  }
}
