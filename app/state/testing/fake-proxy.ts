import type { Call, RunEnd } from "../../core/call/model.ts";
import { type ProxyEvent, type ProxySource, TOKEN_HEADER } from "../../core/wire/protocol.ts";

type FakeRun = { call: Call; ended: Promise<RunEnd>; end(end: RunEnd): void; body: string };
type Route = (request: Request, ...parts: string[]) => unknown;

/** The proxy's API in memory. It outlives the tabs that talk to it. Give it more routes with `routes.set`. */
export class FakeProxy {
  token = "first-launch";
  /** Each request, as `METHOD /path`. */
  readonly requests: string[] = [];
  /** The store's records, by `collection/key`. */
  readonly records = new Map<string, Blob>();
  readonly sources: ProxySource[] = [];
  readonly runs = new Map<string, FakeRun>();
  /** Runs before each change of a record. Throw to refuse it, or return a promise to delay it. */
  beforeWrite: (slot: string) => unknown = () => {};
  #isUp = true;
  #events = 0;
  readonly #streams = new Set<ReadableStreamDefaultController<Uint8Array>>();

  /** A `*` stands for one segment. What a route returns is sent as JSON, unless it is a `Response`. */
  readonly routes = new Map<string, Route>([
    ["GET /sources", () => this.sources],
    ["GET /events", () => new Response(new ReadableStream({ start: (stream) => void this.#streams.add(stream) }))],
    ["GET /store/*", (_, name) => this.#list(name)],
    ["DELETE /store/*", (_, name) => this.#slotsOf(name).map((slot) => this.records.delete(slot))],
    ["GET /store/*/record", (request, name) => this.#read(slotOf(request, name))],
    ["PUT /store/*/record", async (request, name) => this.#write(slotOf(request, name), await request.blob())],
    ["DELETE /store/*/record", (request, name) => this.#write(slotOf(request, name))],
    ["POST /runs/*", async (request, id) => this.#begin(id, await request.formData())],
    ["GET /runs/*", (_, id) => this.#run(id).ended],
    ["GET /runs/*/body", (_, id) => new Response(this.#run(id).body)],
    ["DELETE /runs/*", (_, id) => this.runs.delete(id)],
  ]);

  async fetch(address: string, init: RequestInit): Promise<Response> {
    if (!this.#isUp) throw new TypeError("Failed to fetch");
    const request = new Request(new URL(address, "http://localhost"), init);
    if (request.headers.get(TOKEN_HEADER) !== this.token) return new Response(null, { status: 401 });
    const line = `${request.method} ${new URL(request.url).pathname.replace("/api", "")}`;
    this.requests.push(line);
    try {
      for (const [pattern, route] of this.routes) {
        const match = new RegExp(`^${pattern.replaceAll("*", "([^/]+)")}$`).exec(line);
        if (!match) continue;
        const answer = await route(request, ...match.slice(1));
        return answer instanceof Response ? answer : Response.json(answer ?? null);
      }
      throw new Error(`No route for ${line}.`);
    } catch (error) {
      return Response.json({ message: (error as Error).message }, { status: 400 });
    }
  }

  stop(): void {
    this.#isUp = false;
    this.runs.clear();
    for (const stream of this.#streams) stream.close();
    this.#streams.clear();
  }

  /** A new launch has a new token, and the same records. */
  launch(token: string): void {
    this.#isUp = true;
    this.token = token;
  }

  emit(event: ProxyEvent): void {
    const bytes = new TextEncoder().encode(`id: ${++this.#events}\ndata: ${JSON.stringify(event)}\n\n`);
    for (const stream of this.#streams) stream.enqueue(bytes);
  }

  /** Ends a run with an HTTP 200 of JSON. */
  reply(id: string, body: string): void {
    const run = Object.assign(this.#run(id), { body });
    const headers: [string, string][] = [["content-type", "application/json"]];
    run.end({ head: { kind: "http", status: 200, statusText: "OK", headers }, secrets: [] });
  }

  /** The values of a collection, by key. */
  async stored(name: string): Promise<Record<string, unknown>> {
    return Object.fromEntries((await this.#list(name)).map(([key, text]) => [key, JSON.parse(text).value]));
  }

  #slotsOf = (name: string) => [...this.records.keys()].filter((slot) => slot.startsWith(`${name}/`));

  #list = (name: string) =>
    Promise.all(this.#slotsOf(name).map(async (slot) => [slot.slice(name.length + 1), await this.#read(slot).text()]));

  #read = (slot: string) => new Response(this.records.get(slot), { status: this.records.has(slot) ? 200 : 204 });

  async #write(slot: string, value?: Blob): Promise<void> {
    await this.beforeWrite(slot);
    if (value) this.records.set(slot, value);
    else this.records.delete(slot);
  }

  #begin(id: string, form: FormData): void {
    let end: FakeRun["end"] = () => {};
    const ended = new Promise<RunEnd>((resolve) => {
      end = resolve;
    });
    this.runs.set(id, { call: JSON.parse(String(form.get("call"))), ended, end, body: "" });
  }

  #run(id: string): FakeRun {
    const run = this.runs.get(id);
    if (!run) throw new Error("The proxy has no such run.");
    return run;
  }
}

const slotOf = (request: Request, name: string) => `${name}/${new URL(request.url).searchParams.get("key")}`;
