import { describe, expect, test } from "vitest";
import { stringifyJson } from "../json/text.ts";
import type { Json, JsonObject } from "../json/value.ts";
import { loadSource } from "../sources/load.ts";
import { partOf, titleOf } from "./names.ts";
import { referencesOf, type Use } from "./references.ts";
import { search } from "./search.ts";
import { indexSource, type SourceIndex } from "./source-index.ts";

const string = { type: "string" };
const ref = (name: string) => ({ $ref: `#/definitions/${name}` });
const object = (properties: JsonObject) => ({ type: "object", properties });

async function indexOf(description: Json): Promise<SourceIndex> {
  const { index, steps } = indexSource(await loadSource({ text: stringifyJson(description), name: "test.json" }));
  Array.from(steps);
  return index;
}

const shop = await indexOf({
  swagger: "2.0",
  info: { title: "Shop", version: "1" },
  paths: {
    "/orders": {
      get: {
        operationId: "listOrders",
        summary: "Everything bought so far",
        parameters: [{ name: "page_size", in: "query", type: "integer" }],
        responses: {
          200: { description: "", schema: object({ results: { type: "array", items: ref("Order") } }) },
          404: { description: "", schema: object({ reason: string }) },
        },
      },
    },
  },
  definitions: {
    Order: object({
      buyer: ref("Person"),
      state: { enum: ["paid", "on_hold"] },
      gift: object({ name: string }),
      before: ref("Order"),
    }),
    Person: object({ name: string, nickname: { ...string, description: "What friends say in the street" } }),
    Staff: { allOf: [ref("Person"), object({ badge: string })] },
    Unused: string,
  },
});

describe("search", () => {
  const trails = (index: SourceIndex, query: string) =>
    search(index, query, 10).hits.map(({ trail }) => trail.join(" "));

  test.each([
    ["list-orders", ["listOrders"]],
    ["bought", ["listOrders"]],
    ["GET /orders", ["listOrders"]],
    ["pageSize", ["listOrders page_size"]],
    ["unused", ["Unused"]],
    ["gift.name", ["Order gift name"]],
    ["person name", ["Person name", "Person nickname"]],
    ["nothing like it", []],
    ["  ", []],
  ])("%j finds %j", (query, found) => expect(trails(shop, query)).toEqual(found));

  test("a hit says what matched, and where to open", () => {
    expect(search(shop, "ON HOLD", 1).hits).toMatchObject([
      { selector: { name: "Order" }, key: "/state", value: "on_hold" },
    ]);
    expect(search(shop, "street", 1).hits).toMatchObject([{ excerpt: "…friends say in the street" }]);
    expect(search(shop, "reason", 1).hits).toMatchObject([{ selector: { tool: "listOrders", status: "404" } }]);
  });

  test("each of 10,000 tools has its own definitions searched", async () => {
    const tools = Array.from({ length: 10_000 }, (_, n) => ({
      name: `tool${n}`,
      inputSchema: { type: "object" },
      outputSchema: { ...object({ row: { $ref: "#/$defs/Row" } }), $defs: { Row: object({ [`cell${n}x`]: string }) } },
    }));
    const index = await indexOf({ tools });
    expect(trails(index, "cell9876x")).toEqual(["tool9876 row cell9876x"]);
    expect(search(index, "cell", 10).total).toBe(10_000);
  });

  test("a schema that cannot be read leaves the others searchable", async () => {
    const aliases = Array.from({ length: 20_000 }, (_, n) => [`a${n}`, { $ref: `#/$defs/a${n + 1}` }]);
    const chain = { ...object({ a: { $ref: "#/$defs/a0" } }), $defs: Object.fromEntries(aliases) };
    const tools = [
      { name: "chain", inputSchema: chain },
      { name: "plain", inputSchema: object({ needle: string }) },
    ];
    expect(trails(await indexOf({ tools }), "needle")).toEqual(["plain needle"]);
  });

  test("a field is found 490 levels down", async () => {
    let schema: Json = object({ needle: string });
    for (let level = 0; level < 490; level += 1) schema = object({ a: schema });
    const index = await indexOf({ tools: [{ name: "deep", inputSchema: schema }] });
    expect(search(index, "needle", 1).hits[0]?.key).toBe(`${"/a".repeat(490)}/needle`);
  });
});

describe("references", () => {
  const spell = ({ selector, key }: Use) => [titleOf(selector), partOf(selector), key].filter(Boolean).join(" ");

  test("direct users come with their field, and tools with the schema that they go through", () => {
    const { usedBy, reachedBy, refersTo } = referencesOf(shop, { name: "Person" });
    expect(usedBy.map(spell)).toEqual(["Order /buyer", "Staff"]);
    expect(reachedBy.map((use) => [spell(use), use.through])).toEqual([["listOrders 200 /results", "Order"]]);
    expect(refersTo).toEqual([]);
  });

  test("a recursive schema uses itself", () => {
    expect(referencesOf(shop, { name: "Order" }).usedBy.map(spell)).toEqual([
      "Order /before",
      "listOrders 200 /results",
    ]);
  });

  test("a tool refers to what its responses name", () => {
    expect(referencesOf(shop, { tool: "listOrders" }).refersTo).toEqual(["Order"]);
  });
});
