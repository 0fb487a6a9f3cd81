import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "./testing/calling.ts";
import { loadToolMap } from "./tool-map.ts";

test("of a project's mappings, the first that names a tool counts", async () => {
  const mapping = (tools: object) => ({ source: "tools", schemas: "api", tools });
  const folder = folderWith({
    "outshape.json": {
      version: 1,
      sources: { tools: { demo: "mcp" }, api: { demo: "api" } },
      calls: [],
      mappings: [mapping({ get: ["Pet"], list: [] }), mapping({ get: ["Other"], list: ["Pets"] })],
    },
    "map.json": { get: ["Pet"], list: ["Pets"] },
  });
  expect(await loadToolMap(join(folder, "outshape.json"))).toEqual(await loadToolMap(join(folder, "map.json")));
});
