import { expect, test } from "vitest";
import { FakeProxy } from "../testing/fake-proxy.ts";
import { PETS } from "../testing/pets.ts";
import { eventually, openTab } from "../testing/tab.ts";

const SPLIT = JSON.stringify({ openapi: "3.1.0", paths: { "/users/{id}": { $ref: "users_{id}.yaml" } } });
const users = (text) => ({ "file:///spec/users_%7Bid%7D.yaml": text });
const operation = (name) => users(`get:\n  operationId: ${name}\n  responses: {}\n`);

/** A proxy that holds one source. */
function holding(origin = { kind: "file", path: "/spec/api.json" }) {
  const proxy = new FakeProxy();
  let revision = 0;
  function hold(change) {
    proxy.sources[0] = { id: "api", origin, state: "open", ...change };
    proxy.emit({ type: "sources" });
  }
  function save(text, files) {
    proxy.routes.set("GET /sources/api/text", () => new Response(text));
    proxy.routes.set("GET /sources/api/files", () => files);
    const content = { name: "api.json", address: "file:///spec/api.json", hasFiles: !!files, refusedHosts: [] };
    hold({ content: { ...content, revision: String(++revision) } });
  }
  return { proxy, hold, save };
}

const shows = (tab, tool, problem) =>
  eventually(() => {
    expect(tab.useDocuments.getState().documents.get("api")?.outline.tools).toMatchObject([{ id: tool }]);
    expect(tab.findSource("api")).toMatchObject({
      status: "ready",
      problem: problem && expect.stringMatching(problem),
    });
  });

test.each([
  ["the main file", ['{\n"openapi": }'], /line 2/i],
  ["a file that it refers to", [SPLIT, users("get:\n  a: b: c\n")], /^users_\{id\}\.yaml: .*line 2/i],
  ["a file that was emptied", [SPLIT, users("")], /^users_\{id\}\.yaml: This is empty/],
])("a fault in %s stands above the last good version, also after a reload", async (_, broken, problem) => {
  const { proxy, save } = holding();
  save(SPLIT, operation("getUser"));
  const tab = await openTab(proxy);
  await shows(tab, "getUser");
  expect(proxy.records.has("source-texts/api")).toBe(false);

  save(...broken);
  await shows(tab, "getUser", problem);
  const again = await tab.reload();
  await shows(again, "getUser", problem);

  save(SPLIT, operation("mended"));
  await shows(again, "mended");
  await eventually(() => expect([...proxy.records.keys()]).toEqual(["sources/api"]));
});

test("a file that never parsed does not hold back the rest", async () => {
  const { proxy, save } = holding();
  const withNotes = (id) =>
    PETS.replace("addPet", id).replace('"paths":{', '"paths":{"/a":{"$ref":"users_{id}.yaml"},');
  save(withNotes("first"), users("a: b: c"));
  const tab = await openTab(proxy);
  await shows(tab, "first");
  save(withNotes("second"), users("a: b: c"));
  await shows(tab, "second");
});

test.each([
  { kind: "file", path: "/spec/api.json" },
  { kind: "mcp-http", url: "http://localhost/mcp" },
])("a $kind source that fails to open again is shown as it was, also after a reload", async (origin) => {
  const { proxy, hold, save } = holding(origin);
  save(PETS);
  const tab = await openTab(proxy);
  await shows(tab, "addPet");
  hold({ state: "failed", problem: "It is gone." });
  await shows(tab, "addPet", /It is gone/);
  await eventually(async () => expect((await proxy.stored("sources")).api).toHaveProperty("content"));
  await shows(await tab.reload(), "addPet", /It is gone/);
});

test("a file that changes during every read is still shown", async () => {
  const { proxy, save } = holding();
  save(PETS);
  const tab = await openTab(proxy);
  await shows(tab, "addPet");
  const { syncWithProxy } = await import("./from-proxy.ts");
  let reads = 0;
  function grow() {
    save("");
    proxy.routes.set("GET /sources/api/text", async () => {
      if (++reads < 50) grow();
      await syncWithProxy();
      return new Response(PETS.replace("addPet", `read${reads}`));
    });
  }
  const shown = new Set();
  tab.useDocuments.subscribe(({ documents }) => shown.add(documents.get("api").outline.tools[0].id));
  grow();
  await shows(tab, "read50");
  expect(shown).toContain("read1");
});
