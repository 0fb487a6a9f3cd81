import { expect, test } from "vitest";
import { FakeProxy } from "../testing/fake-proxy.ts";
import { eventually, openTab } from "../testing/tab.ts";

const refuse = () => {
  throw new Error("The disk is full.");
};

test("changes wait while the proxy is away, can be read meanwhile, and are saved when it is back", async () => {
  const tab = await openTab();
  const notes = tab.collection("notes");
  await notes.put("old", 0);
  tab.proxy.stop();
  expect([await notes.put("a", 1), await notes.put("a", 2), await notes.remove("old")]).toEqual([false, false, false]);
  expect(tab.useStoreStatus.getState().problem).toContain("does not answer");
  expect([await notes.get("a"), await notes.get("old")]).toEqual([2, undefined]);

  tab.proxy.launch("second-launch");
  tab.adoptToken("second-launch");
  await eventually(() => expect(tab.useStoreStatus.getState().problem).toBeUndefined());
  expect(await tab.proxy.stored("notes")).toEqual({ a: 2 });
  expect(tab.unsavedChanges()).toEqual([]);
  expect(tab.location.reload).not.toHaveBeenCalled();
});

test("a refused change does not hold back the next, and is tried again", async () => {
  const tab = await openTab();
  const notes = tab.collection("notes");
  tab.proxy.beforeWrite = (slot) => slot === "notes/big" && refuse();
  await Promise.all([notes.put("big", 1), notes.put("small", 2)]);
  expect(await tab.proxy.stored("notes")).toEqual({ small: 2 });
  expect(tab.useStoreStatus.getState().problem).toBe("The disk is full.");
  expect(Object.fromEntries(await notes.list())).toEqual({ big: 1, small: 2 });

  tab.proxy.beforeWrite = () => {};
  expect(await tab.saveNow()).toBe(true);
  expect(await tab.proxy.stored("notes")).toEqual({ big: 1, small: 2 });
});

test("a change made while its record is being written is written after it", async () => {
  const tab = await openTab();
  const notes = tab.collection("notes");
  tab.proxy.beforeWrite = () => {
    tab.proxy.beforeWrite = () => {};
    void notes.put("a", "newer");
  };
  expect(await notes.put("a", "older")).toBe(true);
  expect(await tab.proxy.stored("notes")).toEqual({ a: "newer" });
});

test("unsaved changes outlast a reload", async () => {
  const tab = await openTab();
  tab.proxy.beforeWrite = refuse;
  await tab.collection("notes").put("a", 1);
  tab.proxy.beforeWrite = () => {};
  const again = await tab.reload();
  await eventually(async () => expect(await again.proxy.stored("notes")).toEqual({ a: 1 }));
});

test("clearing a collection drops its unsaved changes, and no others", async () => {
  const tab = await openTab();
  tab.proxy.beforeWrite = refuse;
  await Promise.all([tab.collection("notes").put("a", 1), tab.collection("other").put("b", 2)]);
  await tab.collection("notes").clear();
  expect(tab.unsavedChanges()).toMatchObject([{ collection: "other", key: "b" }]);
});

test("a tab that opened without a token saves its changes before it reloads to read the rest", async () => {
  const tab = await openTab(new FakeProxy(), "http://localhost/");
  await tab.collection("notes").put("a", 1);
  expect(tab.location.reload).not.toHaveBeenCalled();
  tab.adoptToken(tab.proxy.token);
  await eventually(() => expect(tab.location.reload).toHaveBeenCalled());
  expect(await tab.proxy.stored("notes")).toEqual({ a: 1 });
});

test("a damaged record, and one of another version, are left alone and not read", async () => {
  const tab = await openTab();
  tab.proxy.records.set("notes/damaged", new Blob(['{"version":1,"val']));
  await Promise.all([tab.collection("notes", 2).put("newer", 1), tab.collection("notes").put("good", 2)]);
  expect(await tab.collection("notes").list()).toEqual([["good", 2]]);
  expect(tab.proxy.records.size).toBe(3);
});
