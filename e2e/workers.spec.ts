import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

const ASSETS = new URL("../dist/page/assets/", import.meta.url);

// Safari would run the imported file a second time, and the worker would then do all its work twice.
test("no built file imports the file that a worker starts from", () => {
  const scripts = readdirSync(ASSETS)
    .filter((name) => name.endsWith(".js"))
    .map((name) => ({ name, text: readFileSync(new URL(name, ASSETS), "utf8") }));
  const entries = scripts.flatMap(({ text }) =>
    [...text.matchAll(/new Worker\((?:new URL\()+`([^`]+)`/g)].map(([, entry]) => entry),
  );
  expect(entries.join()).toMatch(/documents-.*judge-/);
  const importers = scripts.filter(({ text }) => entries.some((entry) => text.includes(`"./${entry}"`)));
  expect(importers.map(({ name }) => name)).toEqual([]);
});
