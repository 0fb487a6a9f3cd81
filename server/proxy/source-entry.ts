import { messageOf } from "../../app/core/problem.ts";
import type { McpOrigin, SourceRequest } from "../../app/core/wire/origin.ts";
import type { ProxySource } from "../../app/core/wire/protocol.ts";
import { type OpenOptions, openRequest, readOverlays } from "../open/open.ts";
import type { Opened } from "../open/opened.ts";
import { FileWatch } from "../open/watch.ts";
import type { Monitors } from "../runners/mcp/monitors.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";

/** One source that the proxy has opened, from the start of its opening to its closing. */
export class SourceEntry {
  ready: Promise<Opened>;
  snapshot: Snapshot | undefined;
  readonly #id: string;
  readonly #changed: () => void;
  readonly #closing = new AbortController();
  #origin: SourceRequest;
  #problem: string | undefined;
  #lost = false;
  #reads = 0;
  readonly #files = new FileWatch(() => this.#onFileChange());

  constructor(
    id: string,
    request: SourceRequest,
    monitors: Monitors,
    changed: () => void,
    readText?: OpenOptions["readText"],
  ) {
    this.#id = id;
    this.#origin = request;
    this.#changed = changed;
    const connect = (origin: McpOrigin, signal?: AbortSignal) =>
      monitors.connect(id, origin, {
        signal,
        // If it never opens, `ready` says why.
        onToolsChanged: () => void this.refresh().catch(() => {}),
        onLost: ({ message }) => {
          this.#lost = true;
          this.#report(message);
        },
      });
    this.ready = this.#open(request, { connect, readText });
  }

  get status(): ProxySource {
    const state = this.snapshot && !this.#lost ? "open" : this.#problem === undefined ? "opening" : "failed";
    return { id: this.#id, origin: this.#origin, state, problem: this.#problem, content: this.snapshot?.content };
  }

  /** Reads the text again: a live server's list over the same connection, or a file, and the overlays. */
  async refresh(): Promise<void> {
    const opened = await this.ready;
    const { connection, origin } = opened;
    await this.#read(async () => {
      if (origin.kind === "file") return openRequest(origin, { signal: this.#closing.signal });
      const bytes = connection ? Buffer.from(await connection.listText()) : opened.bytes;
      return { ...opened, bytes, overlays: await readOverlays(origin.overlays) };
    });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    this.#files.stop();
    await (await this.ready.catch(() => undefined))?.close?.();
  }

  #open(request: SourceRequest, options: OpenOptions = {}): Promise<Opened> {
    const readAt = Date.now();
    const ready = openRequest(request, { ...options, signal: this.#closing.signal }).then(async (opened) => {
      this.#origin = { ...opened.origin, ...(!request.demo && { label: request.label, isTwin: request.isTwin }) };
      await this.#read(async () => opened, readAt);
      return opened;
    });
    ready.catch((error) => {
      // A file may yet be made. A program is started again only by a click.
      if (request.kind === "file") this.#watch(readAt);
      this.#report(messageOf(error));
    });
    return ready;
  }

  #onFileChange(): Promise<unknown> {
    if (this.snapshot || this.#origin.kind !== "file") return this.refresh();
    this.ready = this.#open(this.#origin);
    return this.ready;
  }

  /** A read that fails leaves the text before it in place, and one that was overtaken is dropped. */
  async #read(get: () => Promise<Opened>, readAt = Date.now()): Promise<void> {
    const number = ++this.#reads;
    const result = await get().then(takeSnapshot).catch(messageOf);
    if (number !== this.#reads || this.#closing.signal.aborted) return;
    if (typeof result !== "string") this.snapshot = result;
    this.#watch(readAt);
    this.#report(this.#lost ? this.#problem : typeof result === "string" ? result : undefined);
  }

  #watch(readAt: number): void {
    if (this.#closing.signal.aborted) return;
    const origin = this.#origin;
    const main = origin.kind === "file" ? [origin.path] : [];
    this.#files.follow([...main, ...(origin.overlays ?? []), ...(this.snapshot?.paths ?? [])], readAt);
  }

  #report(problem: string | undefined): void {
    this.#problem = problem;
    if (!this.#closing.signal.aborted) this.#changed();
  }
}
