import { describe, expect, test } from "vitest";
import { stringifyJson } from "../json/text.ts";
import type { Json, JsonObject } from "../json/value.ts";
import { loadSource, type Source } from "../sources/load.ts";
import { viewOf } from "../sources/select.ts";
import { rowAlong } from "./place-rows.ts";
import { search } from "./search.ts";
import { indexSource, type SourceIndex } from "./source-index.ts";

const string = { type: "string" };
const ref = (name: string) => ({ $ref: `#/definitions/${name}` });
const object = (properties: JsonObject) => ({ type: "object", properties });

async function indexOf(description: Json): Promise<SourceIndex & { source: Source }> {
  const source = await loadSource({ text: stringifyJson(description), name: "test.json" });
  const { index, steps } = indexSource(source);
  Array.from(steps);
  return { ...index, source };
}

/** The best hit, with the key of its row. */
function opened(index: SourceIndex & { source: Source }, query: string) {
  return search(index, query, 1).hits.map((hit) => {
    const view = viewOf(index.source, hit.selector);
    return { ...hit, key: view && rowAlong(view, hit.fields) };
  });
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
    ["staff.nickname", ["Staff nickname"]],
    ["nothing like it", []],
    ["  ", []],
  ])("%j finds %j", (query, found) => expect(trails(shop, query)).toEqual(found));

  test("a hit says what matched, and where to open", () => {
    expect(opened(shop, "ON HOLD")).toMatchObject([{ selector: { name: "Order" }, key: "/state", value: "on_hold" }]);
    expect(opened(shop, "street")).toMatchObject([{ excerpt: "…friends say in the street" }]);
    expect(opened(shop, "reason")).toMatchObject([{ selector: { tool: "listOrders", status: "404" } }]);
  });

  test("a path across references opens where it starts", () => {
    expect(opened(shop, "results.buyer.nickname")).toMatchObject([
      { selector: { tool: "listOrders", status: "200" }, key: "/results/buyer/nickname" },
    ]);
  });

  test("a path crosses a tool's own definitions, from each field that holds one", async () => {
    const place = { $ref: "#/$defs/Place" };
    const inputSchema = { ...object({ from: place, to: place }), $defs: { Place: object({ city: string }) } };
    const index = await indexOf({ tools: [{ name: "route", inputSchema }] });
    expect(["from.city", "to.city"].map((path) => opened(index, path)[0]?.key)).toEqual(["/from/city", "/to/city"]);
  });

  test.each(["GET /user", "get   /user"])("the route %j comes before all that start like it", async (query) => {
    const get = (operationId: string) => ({ get: { operationId, responses: {} } });
    const paths = { "/users": get("getUser"), "/user/keys": get("user"), "/user": get("whoIsAsking") };
    expect(trails(await indexOf({ openapi: "3.1.0", paths }), query)[0]).toBe("whoIsAsking");
  });

  test("of a union's fields with one name, the hit opens the one that matched", async () => {
    const branch = (description: string) => object({ size: { ...string, description } });
    const index = await indexOf({
      tools: [{ name: "cut", inputSchema: { oneOf: [branch("Inches"), branch("Metres")] } }],
    });
    expect(opened(index, "metres")).toMatchObject([{ key: "/~oneOf1/size" }]);
    expect(trails(index, "size")).toEqual(["cut size"]);
  });

  test("a command's arguments are found by their values", async () => {
    const args = [{ name: "--unit", type: "enum", values: ["furlong"] }];
    const index = await indexOf({ specVersion: "2026-02-07", name: "tally", commands: [{ name: "count", args }] });
    expect(opened(index, "furlong")).toMatchObject([{ key: "/--unit", value: "furlong" }]);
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
    expect(opened(index, "needle")[0]?.key).toBe(`${"/a".repeat(490)}/needle`);
  });
});
