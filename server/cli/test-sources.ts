import { own } from "../../app/core/json/value.ts";
import type { Project, SavedSource } from "../../app/core/project/model.ts";
import { expandSource, requestOf } from "../../app/core/project/sources.ts";
import { secretsOf } from "../../app/core/wire/origin-secrets.ts";
import { type OpenSource, openOrigin } from "./source.ts";

/** A project's sources. Each is opened when a call first needs it, and stays open for the calls that follow. */
export class SavedSources {
  readonly project: Project;
  /** The folder of the project file. */
  readonly folder: string;
  /** All that reports must mask. */
  readonly secrets = new Set<string>();
  readonly #opened = new Map<string, Promise<OpenSource>>();

  constructor(project: Project, folder: string) {
    this.project = project;
    this.folder = folder;
  }

  readonly lookUp = (name: string): string | undefined => {
    const value = own(process.env, name);
    if (value !== undefined && !this.project.plainVariables?.includes(name)) this.secrets.add(value);
    return value;
  };

  /** As the file has it, with references to variables. */
  written(key: string): SavedSource {
    return own(this.project.sources, key) ?? {};
  }

  open(key: string, signal?: AbortSignal): Promise<OpenSource> {
    const opened = this.#opened.get(key) ?? this.#open(key, signal);
    this.#opened.set(key, opened);
    return opened;
  }

  /** The next call starts it anew, so that one crash or hang does not fail all that follow. */
  async close(key: string): Promise<void> {
    const opened = await this.#opened.get(key)?.catch(() => undefined);
    this.#opened.delete(key);
    await opened?.close();
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.#opened.keys()].map((key) => this.close(key)));
  }

  async #open(key: string, signal?: AbortSignal): Promise<OpenSource> {
    const saved = expandSource(this.written(key), this.lookUp);
    const request = requestOf(key, saved, this.folder);
    // Variables are left out here: those that are secrets came through `lookUp`.
    if (request.kind !== "demo")
      for (const secret of secretsOf(request, Object.keys(saved.env ?? {}))) this.secrets.add(secret);
    if (request.kind !== "text") return openOrigin(request, { signal });
    const { loadSource } = await import("../../app/core/sources/load.ts");
    return { source: await loadSource({ name: key, text: saved.text ?? "" }), origin: request, async close() {} };
  }
}
