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
import { readNamedFile } from "../open/read.ts";
import type { Session } from "../session/model.ts";
import { printError } from "./output.ts";
import { writeOut } from "./report.ts";

const projectFile = () => import("../../app/core/project/file.ts");

export class SweepProject {
  readonly name = PROJECT_FILE;
  readonly #session: Session;
  readonly #project: Project;
  readonly #folders = { folder: process.cwd(), cwd: process.cwd() };
  readonly #best = new Map<Tool, { argumentsText: string; size: number }>();
  readonly #secrets = new Set<string>();

  constructor(session: Session, project: Project) {
    this.#session = session;
    this.#project = project;
  }

  /** A file that cannot be read stops only a sweep that would write to it. */
  static async open(session: Session, willSave = false): Promise<SweepProject | undefined> {
    if (willSave && session.origin.kind === "text")
      throw new Problem("--save needs a source that can be opened again, not standard input.");
    if (!existsSync(PROJECT_FILE))
      return willSave ? new SweepProject(session, (await projectFile()).emptyProject()) : undefined;
    try {
      return new SweepProject(
        session,
        (await projectFile()).parseProject(new TextDecoder().decode(await readNamedFile(PROJECT_FILE))),
      );
    } catch (error) {
      if (willSave) throw error;
      printError(`warning: the saved calls are not used. ${messageOf(error)}`);
      return undefined;
    }
  }

  #saved() {
    const { origin, source } = this.#session;
    const key = keyOfSource(this.#project, savedSourceOf(origin, undefined, this.#folders), this.#folders.folder, {});
    return savedCallsOf(this.#project, key, source);
  }

  seeds(): SweepChoices["seeds"] {
    return seedsOf(this.#saved());
  }

  /** The call with the longest reply shows most of the schema. */
  offer(tool: Tool, { argumentsText = "{}", body }: Exchange, secrets: string[]): void {
    for (const secret of secrets) this.#secrets.add(secret);
    if (body.length > (this.#best.get(tool)?.size ?? -1)) this.#best.set(tool, { argumentsText, size: body.length });
  }

  /** A tool that has a saved call keeps it, and gets no other. */
  async save(entered: EnteredSettings): Promise<number> {
    const [{ formatProject }, { saveCall }] = await Promise.all([
      projectFile(),
      import("../../app/core/project/save-call.ts"),
    ]);
    const { origin, source } = this.#session;
    const project = this.#project;
    const had = new Set(this.#saved().map(([toolId]) => toolId));
    const names = new Set(project.calls.map(({ name }) => name));
    const saving = {
      project,
      folders: this.#folders,
      values: {},
      secrets: [...this.#secrets],
      plainVariables: project.plainVariables ?? [],
    };
    const fresh = [...this.#best].filter(([{ id }]) => !had.has(id));
    for (const [tool, { argumentsText }] of fresh) {
      let name = tool.id;
      for (let count = 2; names.has(name); count += 1) name = `${tool.id} ${count}`;
      names.add(name);
      saveCall(saving, { origin }, source, {
        name,
        tool,
        argumentsText,
        settings: completeSettings(origin, tool, entered),
      });
    }
    if (fresh.length > 0) await writeOut("The project file", PROJECT_FILE, formatProject(project));
    const variables = Object.keys(saving.values);
    if (variables.length > 0) printError(`outshape test will need these variables: ${variables.join(", ")}.`);
    return fresh.length;
  }
}
