// Real servers and programs that tell what reached them.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { Bound, CallSettings } from "../../../app/core/call/model.ts";
import { prepareCall } from "../../../app/core/call/prepare.ts";
import type { Tool } from "../../../app/core/model.ts";
import { Problem } from "../../../app/core/problem.ts";
import { loadSource } from "../../../app/core/sources/load.ts";
import { type RunContext, runCall } from "../run.ts";

export type Arrival = { method: string; url: string; headers: IncomingMessage["headers"]; body: Buffer };
type Handler = (response: ServerResponse, arrival: Arrival) => unknown;

const ok: Handler = (response) => response.setHeader("content-type", "application/json").end("{}");

/** Listens on loopback until the test ends. */
export async function listen(handle: Handler = ok) {
  const arrivals: Arrival[] = [];
  const server = createServer(async (request, response) => {
    const { method = "", url = "", headers } = request;
    const arrival = { method, url, headers, body: await buffer(request) };
    arrivals.push(arrival);
    handle(response, arrival);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(async () => void (await close()));
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, arrivals, close };
}

export const openApi = (path: string, operation: object, more: object = {}, method = "post") => ({
  openapi: "3.2.0",
  info: { title: "Wire", version: "1" },
  paths: { [path]: { [method]: { responses: { 200: { description: "" } }, ...operation } } },
  ...more,
});

export const swagger = (path: string, operation: object, more: object = {}) => ({
  ...openApi(path, operation, more),
  openapi: undefined,
  swagger: "2.0",
});

/** A call of the description's first tool. `args` as text keeps every digit. */
export async function prepare(description: object, args: object | string, settings: CallSettings) {
  const source = await loadSource({ name: "wire.json", text: JSON.stringify(description) });
  const text = typeof args === "string" ? args : JSON.stringify(args);
  return prepareCall(source, source.catalog.tools[0] as Tool, text, settings);
}

export const PNG = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0xff]);

export const runContext = (more: Partial<RunContext> = {}): RunContext => ({
  signal: new AbortController().signal,
  files: async (name) => (name.endsWith(".png") ? PNG : Promise.reject(new Problem(`No ${name}.`))),
  onSecret() {},
  ...more,
});

/** Makes the call against a new server, and returns what arrived there. */
export async function arrivalOf(
  description: object,
  args: object | string,
  settings: CallSettings = {},
  bound: Bound = {},
) {
  const { origin, arrivals } = await listen();
  const { call } = await prepare(description, args, { server: origin, bound: { [origin]: bound }, ...settings });
  const { head } = await runCall(call, runContext());
  if (head.kind !== "http") throw new Error(head.findings?.[0]?.message);
  return arrivals[0] as Arrival;
}

export const script = (code: string) => ({ command: process.execPath, args: ["-e", code, "--"] });

export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // Where nothing reaps orphans, as in a container, a dead one stays listed.
    return !existsSync("/proc/self") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
