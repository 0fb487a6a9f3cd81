import { expect, test } from "vitest";
import { FakeProxy } from "../testing/fake-proxy.ts";
import { PETS } from "../testing/pets.ts";
import { eventually, openTab } from "../testing/tab.ts";

const COLLECTIONS = ["sources", "drafts", "runs", "settings", "destinations", "pasted", "time-limit", "marks"];
const WRONG = [null, [[]], { origin: {}, arguments: "", end: 1, server: 1, headers: {}, content: 1 }, false];

test.each(WRONG.map((value) => [value]))(
  "records that hold %j are passed over, and the tool still runs",
  async (value) => {
    const proxy = new FakeProxy();
    const first = await openTab(proxy);
    const sourceId = await first.openText("pets.json", PETS);
    await eventually(async () => expect(await proxy.stored("sources")).toHaveProperty([sourceId]));
    for (const name of COLLECTIONS) {
      for (const key of [
        `${sourceId} addPet`,
        "https://pets.example",
        "ms",
        ...(name === "sources" ? [] : [sourceId]),
      ]) {
        const version = name === "runs" && key !== "ms" ? 2 : 1;
        proxy.records.set(`${name}/${key}`, new Blob([JSON.stringify({ version, value })]));
      }
    }
    const tab = await first.reload();
    await tab.startLazyStores();
    await eventually(() =>
      expect(tab.useSources.getState().sources).toMatchObject([{ id: sourceId, status: "ready" }]),
    );
    expect([tab.useDrafts.getState().texts, tab.useHistory.getState().entries]).toEqual([{}, []]);
    void tab.startRun({ sourceId, toolId: "addPet", argumentsText: "{}" });
    await eventually(() =>
      expect([...proxy.runs.values()]).toMatchObject([
        { call: { url: "https://pets.example/pets", timeoutMs: 60_000 } },
      ]),
    );
  },
);
