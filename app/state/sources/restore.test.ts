import { expect, test } from "vitest";
import { PETS } from "../testing/pets.ts";
import { eventually, openTab } from "../testing/tab.ts";

async function withPets() {
  const tab = await openTab();
  const id = await tab.openText("pets.json", PETS);
  await eventually(async () => expect(await tab.proxy.stored("sources")).toHaveProperty([id]));
  return { tab, id };
}

test("a reload brings back a pasted source, the place in it, its draft and its settings", async () => {
  const { tab, id } = await withPets();
  tab.navigate({ tool: "addPet" });
  tab.chooseForSource(id, { server: "https://staging.example" });
  tab.setDraft(id, "addPet", '{"body":{"name":"Rex","password":"correct-horse"}}');
  await eventually(async () => expect(await tab.proxy.stored("drafts")).not.toEqual({}));

  const again = await tab.reload();
  await again.whenOpen(id);
  await again.startLazyStores();
  expect(again.findSource(id)).toMatchObject({ name: "Pets", status: "ready", link: "none" });
  expect(again.useSelection.getState()).toMatchObject({ source: id, tool: "addPet" });
  expect(again.settingsFor(id, "addPet").server).toBe("https://staging.example");
  const draft = again.useDrafts.getState().texts[again.toolKey(id, "addPet")];
  expect(draft).toContain("Rex");
  expect(draft).not.toContain("correct-horse");
});

test("a lazy store is read when it is first subscribed to, and once", async () => {
  const tab = await openTab();
  const reads = () => tab.proxy.requests.filter((line) => line === "GET /store/drafts");
  expect(reads()).toHaveLength(0);
  tab.useDrafts.subscribe(() => {});
  tab.useDrafts.subscribe(() => {});
  await eventually(() => expect(tab.useDrafts.getState().restored).toBe(true));
  expect(reads()).toHaveLength(1);
});

test("a live server comes back as its last list, and is not started", async () => {
  const tab = await openTab();
  const origin = { kind: "mcp-stdio", program: { command: "pets-server", args: [] } };
  const content = { name: "pets-server", hasFiles: false };
  await tab.collection("sources").put("live", { name: "pets-server", origin, openedAt: 1, content });
  await tab.blobCollection("source-texts").put("live", new Blob(['{"tools":[{"name":"feed","inputSchema":{}}]}']));
  tab.proxy.requests.length = 0;

  const again = await tab.reload();
  await again.whenOpen("live");
  expect(again.useDocuments.getState().documents.get("live").outline.tools).toMatchObject([{ id: "feed" }]);
  expect(again.proxy.requests.filter((line) => !line.startsWith("GET "))).toEqual([]);
});

test("a file is read again, without the hosts that it was once allowed", async () => {
  const tab = await openTab();
  const origin = { kind: "file", path: "/pets.json", allowHosts: ["pets.example"] };
  await tab.collection("sources").put("file", { name: "Pets", origin, openedAt: 1 });
  const asked = [];
  tab.proxy.routes.set("POST /sources", async (request) => {
    asked.push(await request.json());
    throw new Error("There is no such file.");
  });
  const again = await tab.reload();
  await expect(again.whenOpen("file")).rejects.toThrow("There is no such file.");
  expect(asked).toEqual([{ kind: "file", path: "/pets.json" }]);
});

test("a source whose text is gone says so, and the next still opens", async () => {
  const { tab, id } = await withPets();
  const other = await tab.openText("other.json", PETS);
  await eventually(async () => expect(await tab.proxy.stored("sources")).toHaveProperty([other]));
  tab.proxy.records.delete(`source-texts/${other}`);
  const again = await tab.reload();
  await expect(again.whenOpen(other)).rejects.toThrow("could not be read from the store");
  expect(await again.whenOpen(id)).toBe(id);
});

test("a closed source stays closed", async () => {
  const { tab, id } = await withPets();
  await tab.closeSource(id);
  expect((await tab.reload()).useSources.getState().sources).toEqual([]);
  expect(tab.proxy.records.size).toBe(0);
});
