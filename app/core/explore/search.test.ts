import { describe, expect, test } from "vitest";
import { stringifyJson } from "../json/text.ts";
import type { Json, JsonObject } from "../json/value.ts";
import { loadSource } from "../sources/load.ts";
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
    ["buyer.nickname", ["Order buyer nickname"]],
    ["listOrders.results[].buyer.nick", ["listOrders results buyer nickname"]],
    ["listOrders.nickname", ["listOrders results buyer nickname"]],
    ["before.gift.name", ["Order before gift name"]],
    ["gift.nickname", []],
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

  test("a path across references opens where it starts", () => {
    expect(search(shop, "results.buyer.nickname", 1).hits).toMatchObject([
      { selector: { tool: "listOrders", status: "200" }, key: "/results/buyer/nickname" },
    ]);
  });

  test("a path crosses a tool's own definitions, from each field that holds one", async () => {
    const place = { $ref: "#/$defs/Place" };
    const inputSchema = { ...object({ from: place, to: place }), $defs: { Place: object({ city: string }) } };
    const index = await indexOf({ tools: [{ name: "route", inputSchema }] });
    expect(["from.city", "to.city"].map((path) => search(index, path, 1).hits[0]?.key)).toEqual([
      "/from/city",
      "/to/city",
    ]);
  });

  test.each(["GET /user", "get   /user"])("the route %j comes before all that start like it", async (query) => {
    const get = (operationId: string) => ({ get: { operationId, responses: {} } });
    const paths = { "/users": get("getUser"), "/user/keys": get("user"), "/user": get("whoIsAsking") };
    expect(trails(await indexOf({ openapi: "3.1.0", paths }), query)[0]).toBe("whoIsAsking");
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
