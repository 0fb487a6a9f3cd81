import { cached } from "../../app/core/cached.ts";
import { type Json, own, wordOf } from "../../app/core/json/value.ts";
import type { Project, SavedSource } from "../../app/core/project/model.ts";
import { expandSource, requestOf } from "../../app/core/project/sources.ts";
import type { LookUp } from "../../app/core/project/variables.ts";
import { Masker } from "../../app/core/secrets/masker.ts";
import { variableSecrets } from "../../app/core/secrets/variables.ts";
import { secretsOf } from "../../app/core/wire/origin-secrets.ts";
import type { Session, SessionOptions } from "./model.ts";
import { open } from "./open.ts";

/** A project's sources. Each is opened when a call first needs it, and stays open for the calls that follow. */
export class SavedSources {
  readonly project: Project;
  /** The folder of the project file. */
  readonly folder: string;
  readonly options: SessionOptions;
  /** What calls have taken from their replies, by name. */
  readonly captured = new Map<string, { value: Json; isSecret: boolean }>();
  readonly #maskers = new Map<string, Masker>();
  readonly #sessions = new Map<string, Promise<Session>>();

  constructor(project: Project, folder: string, options: SessionOptions) {
    this.options = options;
    this.project = project;
    this.folder = folder;
  }

  /** Knows all that the reports of this source must mask. */
  maskerOf(key: string): Masker {
    return cached(this.#maskers, key, () => new Masker([], this.written(key).fields));
  }

  lookUpFor(key: string): LookUp {
    const masker = this.maskerOf(key);
    return {
      env: (name) => {
        const value = own(this.options.env, name);
        if (value !== undefined && !this.project.plainVariables?.includes(name))
          masker.learn(variableSecrets(name, value));
        return value;
      },
      call: (name) => {
        const { value, isSecret } = this.captured.get(name) ?? {};
        if (isSecret) masker.learn([wordOf(value)]);
        return value;
      },
    };
  }

  /** As the file has it, with references to variables. */
  written(key: string): SavedSource {
    return own(this.project.sources, key) ?? {};
  }

  open(key: string): Promise<Session> {
    const session = this.#sessions.get(key) ?? this.#open(key);
    this.#sessions.set(key, session);
    return session;
  }

  /** The next call starts it anew, so that one crash or hang does not fail all that follow. */
  async close(key: string): Promise<void> {
    const session = await this.#sessions.get(key)?.catch(() => undefined);
    this.#sessions.delete(key);
    await session?.close();
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.#sessions.keys()].map((key) => this.close(key)));
  }

  async #open(key: string): Promise<Session> {
    const saved = expandSource(this.written(key), this.lookUpFor(key));
    const request = requestOf(key, saved, this.folder);
    // Variables are left out here: those that are secrets came through `lookUp`.
    if (request.kind !== "demo") this.maskerOf(key).learn(secretsOf(request, Object.keys(saved.env ?? {})));
    return open(request, { ...this.options, readText: async () => new TextEncoder().encode(saved.text) });
  }
}
