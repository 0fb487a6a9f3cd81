import { expect, test } from "vitest";
import { PETS } from "../testing/pets.ts";
import { eventually, openTab } from "../testing/tab.ts";

const REX = '{"body":{"name":"Rex"}}';

/** A tab with a run that the proxy has taken on and not yet answered. */
async function running(argumentsText = REX) {
  const tab = await openTab();
  const { proxy } = tab;
  const sourceId = await tab.openText("pets.json", PETS);
  const request = { sourceId, toolId: "addPet", argumentsText };
  const finished = tab.startRun(request);
  const key = tab.toolKey(sourceId, "addPet");
  const { id } = tab.useRuns.getState().active[key];
  await eventually(async () => {
    expect(proxy.runs.has(id)).toBe(true);
    expect(await proxy.stored("runs")).toHaveProperty([id]);
    expect(await proxy.stored("sources")).toHaveProperty([sourceId]);
  });
  const sends = () => proxy.requests.filter((line) => line.startsWith("POST /runs/")).length;
  return { tab, proxy, request, key, id, finished, sends };
}

async function reloaded(tab) {
  const again = await tab.reload();
  await again.startLazyStores();
  return again;
}

test("a run is sent once, shown, judged, stored and then released", async () => {
  const { tab, proxy, request, key, id, finished, sends } = await running();
  await tab.startRun(request);
  proxy.emit({ type: "progress", run: id, progress: 1, total: 2 });
  await eventually(() => expect(tab.useRuns.getState().active[key].progress).toMatchObject({ progress: 1, total: 2 }));
  proxy.reply(id, '{"id":1}');
  await finished;
  expect(tab.useRuns.getState()).toMatchObject({ shown: { [key]: { id } }, outcomes: { [key]: "valid" } });
  expect(tab.useRuns.getState().active).toEqual({});
  expect(proxy.requests.slice(-3)).toEqual([
    "PUT /store/replies/record",
    "PUT /store/runs/record",
    `DELETE /runs/${id}`,
  ]);
  expect(sends()).toBe(1);
});

test("a reload takes up a run under way, and does not send it again", async () => {
  const { tab, proxy, key, id, sends } = await running();
  const again = await reloaded(tab);
  expect(again.useRuns.getState().active[key].id).toBe(id);
  proxy.reply(id, '{"id":"one"}');
  await eventually(() => expect(proxy.runs.size).toBe(0));
  expect(again.useRuns.getState().outcomes[key]).toBe("invalid");
  expect(JSON.parse(again.useRuns.getState().shown[key].argumentsText)).toEqual(JSON.parse(REX));
  expect(await (await again.replyOf(again.entryById(id))).body.text()).toBe('{"id":"one"}');
  expect(sends()).toBe(1);
});

test("a reply that came while no page was open is judged once its source is back", async () => {
  const { tab, proxy, key, id } = await running();
  tab.close();
  proxy.reply(id, '{"id":1}');
  const again = await reloaded(tab);
  await eventually(() => expect(again.useRuns.getState().outcomes[key]).toBe("valid"));
});

test("a run that the proxy has lost ends as failed, with its arguments in the history", async () => {
  const { tab, proxy, key, id, sends } = await running();
  proxy.runs.clear();
  const again = await reloaded(tab);
  await eventually(() => expect(again.entryById(id).end?.outcome).toBe("failed"));
  expect(again.useRuns.getState().shown[key].head.findings).toMatchObject([{ rule: "run-lost" }]);
  expect(again.entryById(id).arguments).toContain("Rex");
  expect(sends()).toBe(1);
});

test("a finished run is only history after a reload, and its password is stored nowhere", async () => {
  const { tab, proxy, key, id, finished } = await running('{"body":{"password":"correct-horse"}}');
  expect(JSON.stringify(proxy.runs.get(id).call)).toContain("correct-horse");
  proxy.reply(id, '{"id":1,"note":"signed in with correct-horse"}');
  await finished;
  const again = await reloaded(tab);
  expect(again.useRuns.getState()).toEqual({ active: {}, shown: {}, outcomes: { [key]: "valid" } });
  const stored = await new Blob([...proxy.records.values()]).text();
  expect(stored).toContain("signed in with");
  expect(stored).not.toContain("correct-horse");
});

test("arguments that make no request end as a failed run, with nothing sent", async () => {
  const tab = await openTab();
  const sourceId = await tab.openText("pets.json", PETS);
  await tab.startRun({ sourceId, toolId: "addPet", argumentsText: "{" });
  expect(Object.values(tab.useRuns.getState().shown)).toMatchObject([{ head: { findings: [{ rule: "not-sent" }] } }]);
  expect(tab.proxy.runs.size).toBe(0);
});
