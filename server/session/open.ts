// The one way to open a source, call its tools and judge their replies. Code is loaded only when it is needed.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Source } from "../../app/core/sources/load.ts";
import { nameOf } from "../../app/core/wire/identity.ts";
import type { SourceRequest } from "../../app/core/wire/origin.ts";
import { openRequest } from "../open/open.ts";
import { inputOf, type Opened } from "../open/opened.ts";
import { Connector } from "./connector.ts";
import type { Session, SessionOptions } from "./model.ts";

/** Opens and loads a source. The caller closes it. A rejection leaves nothing running. */
export async function open(request: SourceRequest, options: SessionOptions): Promise<Session> {
  const { env, onProgress, readText } = options;
  options.signal?.throwIfAborted();
  const closing = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, closing.signal]) : closing.signal;
  const connector = new Connector({ ...options, signal });
  onProgress?.({ step: "opening", name: nameOf(request) });
  const [opened, { loadSource }] = await Promise.all([
    connector.open((connect) => openRequest(request, { signal, env, readText, connect })),
    // A turn later, so that a program is started first.
    nextTurn().then(() => import("../../app/core/sources/load.ts")),
  ]);

  async function close(): Promise<void> {
    closing.abort();
    await connector.disconnect();
  }
  const [input, reader] = [inputOf(opened), opened.references?.read];
  const source = await loadSource(input, reader).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  addConnectionFacts(source, opened);
  const { origin } = opened;
  const isLive = opened.connection !== undefined;
  const context = { source, env, signal, onProgress, connection: () => connector.connection() };
  let calling: Promise<typeof import("./call.ts")> | undefined;
  const loadCalling = () => (calling ??= import("./call.ts"));

  return {
    catalog: source.catalog,
    source,
    origin,
    input,
    reader,
    isLive,
    prepare: async (tool, text, entered) => (await loadCalling()).prepare(source, origin, tool, text, entered),
    call: async (tool, call, callOptions) => (await loadCalling()).callAndJudge(context, tool, call, callOptions),
    judge: async (...reply) => (await import("./judge.ts")).judgeAgainst(source, ...reply),
    disconnect: async () => (isLive ? connector.disconnect() : undefined),
    close,
  };
}

function addConnectionFacts(source: Source, { connection }: Opened): void {
  if (!connection) return;
  source.catalog.findings.push(...connection.findings());
  // A live server's list is in no file, so its lines and columns would lead nowhere.
  source.describePlace = (place) => place;
}
