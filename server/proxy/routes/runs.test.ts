import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { expect, test } from "vitest";
import type { Call } from "../../../app/core/call/model.ts";
import { listen, PNG } from "../../runners/testing/wire.ts";
import type { ProxyContext } from "../context.ts";
import { runRoutes } from "./runs.ts";

function proxy() {
  const routes = runRoutes({} as ProxyContext).onError(({ message }, context) => context.json({ message }, 422));
  const ask = async (path: string, method = "GET", body?: FormData) =>
    routes.request(`/runs/${path}`, { method, body });
  function start(id: string, url: string, more: Partial<Call> = {}, file?: Blob) {
    const form = new FormData();
    form.set(
      "call",
      JSON.stringify({
        kind: "http",
        method: "POST",
        url: `${url}/`,
        headers: [],
        timeoutMs: 20_000,
        secrets: [],
        ...more,
      }),
    );
    if (file) form.set("file", file);
    return ask(id, "POST", form);
  }
  async function end(id: string): Promise<unknown> {
    return (await (await ask(id)).json()) ?? end(id);
  }
  return { ask, start, end };
}

test("a run goes on unwatched, and its reply waits as bytes until it is released", async () => {
  const { ask, start, end } = proxy();
  const held: ServerResponse[] = [];
  const { origin, arrivals } = await listen((response) => held.push(response));
  await start("a", origin, { body: { file: "a.png" }, secrets: ["s3cret"] }, new Blob([PNG]));
  expect(await (await ask("a")).json()).toBeNull();
  expect((await start("a", origin)).status).toBe(422);

  await expect.poll(() => arrivals).toMatchObject([{ body: PNG }]);
  held[0]?.setHeader("content-type", "text/html").end(PNG);
  expect(await end("a")).toMatchObject({ head: { status: 200 }, secrets: ["s3cret"] });
  const body = await ask("a/body");
  expect([body.headers.get("content-type"), Buffer.from(await body.arrayBuffer())]).toEqual([
    "application/octet-stream",
    PNG,
  ]);

  await ask("a", "DELETE");
  expect(await end("a")).toEqual({ message: expect.stringContaining("no longer has this run") });
});

test("Cancel reaches the server", async () => {
  const { ask, start, end } = proxy();
  const closed: Promise<unknown>[] = [];
  await start("a", (await listen((response) => closed.push(once(response, "close")))).origin);
  await expect.poll(() => closed).toHaveLength(1);
  await ask("a/cancel", "POST");
  await closed[0];
  expect(await end("a")).toMatchObject({ head: { kind: "failed", findings: [{ rule: "cancelled" }] } });
});

test("a file's name never reads the disk", async () => {
  const { start, end } = proxy();
  const { origin, arrivals } = await listen();
  await start("a", origin, { body: { file: import.meta.filename } });
  expect([await end("a"), arrivals]).toMatchObject([{ head: { kind: "failed" } }, []]);
});

test("replies that nobody releases do not pile up", async () => {
  const { ask, start, end } = proxy();
  const { origin } = await listen();
  for (let id = 0; id <= 50; id++) await start(`${id}`, origin).then(() => end(`${id}`));
  expect([(await ask("0")).status, (await ask("1")).status]).toEqual([422, 200]);
});
