import { expect, test } from "vitest";
import { sourceIdOf } from "../../core/wire/identity.ts";
import { FakeProxy } from "../testing/fake-proxy.ts";
import { eventually, openTab } from "../testing/tab.ts";

const server = (env, label?) => ({ kind: "mcp-stdio", program: { command: "node", args: ["db.js"], env }, label });

async function starter(proxy = new FakeProxy()) {
  proxy.sources.length = 0;
  proxy.routes.set("POST /sources", async (request) => {
    const origin = await request.json();
    const held = { id: sourceIdOf(origin), origin, state: "opening" };
    proxy.sources.splice(0, Infinity, ...proxy.sources.filter(({ id }) => id !== held.id), held);
    return held;
  });
  const tab = await openTab(proxy);
  return { tab, proxy, start: (await import("./twins.ts")).requestNewSource };
}

test("imported servers that differ only in a variable keep their names and ids, in any order", async () => {
  const [live, staging] = [server({ DB: "a" }, "live"), server({ DB: "b" }, "staging")];
  const { tab, proxy, start } = await starter();
  const ids = [await start(live), await start(staging)];
  // The id that version 0.1.0 gave this command.
  expect(ids).toEqual(["db-1mgth5f", expect.not.stringMatching("db-1mgth5f")]);
  expect(tab.useSources.getState().sources.map(({ name }) => name)).toEqual(["live", "staging"]);
  await eventually(async () => expect(await proxy.stored("source-labels")).not.toEqual({}));
  tab.close();
  const again = await starter(proxy);
  expect([await again.start(staging), await again.start(live)]).toEqual(ids.toReversed());
});

test("a typed command is the same source with a new token, and another with another database", async () => {
  const { start } = await starter();
  const first = await start(server({ DB: "a", API_TOKEN: "one" }));
  expect(await start(server({ DB: "a", API_TOKEN: "two" }))).toBe(first);
  const second = await start(server({ DB: "b", API_TOKEN: "two" }));
  expect(second).not.toBe(first);
  expect(await start(server({ DB: "b", API_TOKEN: "three" }))).toBe(second);
});
