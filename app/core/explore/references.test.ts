import { expect, test } from "vitest";
import { stringifyJson } from "../json/text.ts";
import type { JsonObject } from "../json/value.ts";
import { loadSource } from "../sources/load.ts";
import { partOf, titleOf } from "./names.ts";
import { indexReferences } from "./reference-index.ts";
import { referencesOf, spotOf, type Use } from "./references.ts";
import { search } from "./search.ts";
import { indexSource } from "./source-index.ts";

const string = { type: "string" };
const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const object = (properties: JsonObject) => ({ type: "object", properties });
const json = (schema: JsonObject) => ({ content: { "application/json": { schema } } });

const placeOrder = {
  operationId: "placeOrder",
  parameters: [{ name: "for", in: "query", schema: ref("Person/properties/name") }],
  requestBody: {
    content: {
      "application/json": { schema: ref("Order") },
      "multipart/form-data": {
        schema: object({ scan: ref("Scan") }),
        encoding: { scan: { headers: { "X-Dots": { schema: ref("Dots") } } } },
      },
    },
  },
  responses: {
    200: { ...json(object({ results: { items: ref("Order") } })), headers: { ETag: { schema: ref("Tag") } } },
  },
  callbacks: { shipped: { $ref: "#/components/callbacks/Shipped" } },
};
const components = {
  callbacks: {
    Shipped: { "{$url}": { post: { requestBody: json(object({ parcel: ref("Parcel"), courier: string })) } } },
  },
  responses: { Gone: json(ref("Farewell")) },
  schemas: {
    Order: object({
      buyer: ref("Person"),
      gift: object({ to: { oneOf: [ref("Person"), { type: "null" }] } }),
      before: ref("Order"),
    }),
    Person: { ...object({ name: string }), discriminator: { propertyName: "name", mapping: { staff: "Staff" } } },
    Staff: { allOf: [ref("Person"), object({ boss: ref("Person") })] },
    ...Object.fromEntries(["Scan", "Dots", "Tag", "Parcel", "Farewell", "Unused"].map((name) => [name, string])),
  },
};
const text = stringifyJson({ openapi: "3.1.0", paths: { "/orders": { post: placeOrder } }, components });
const source = await loadSource({ text, name: "shop.json" });

function filled<Index>({ index, steps }: { index: Index; steps: Iterable<number> }): Index {
  Array.from(steps);
  return index;
}

const index = filled(indexReferences(source));
const spell = ({ selector, key, aside, byTag }: Use) =>
  [selector && titleOf(selector), aside?.join(" ") ?? (selector && partOf(selector)), key, byTag && "by tag"]
    .filter(Boolean)
    .join(" ");

test.each([
  ["Person", ["Order /buyer", "Order /gift/to", "Staff", "Staff /boss", "placeOrder input /for"]],
  ["Order", ["Order /before", "placeOrder 200 /results", "placeOrder input /body"]],
  ["Staff", ["Person by tag"]],
  ["Scan", ["placeOrder input /body/scan"]],
  ["Dots", ["placeOrder requestBody content multipart/form-data encoding scan headers X-Dots"]],
  ["Tag", ["placeOrder responses 200 headers ETag"]],
  ["Parcel", ["placeOrder callbacks shipped {$url} post requestBody content application/json"]],
  ["Farewell", ["components responses Gone content application/json"]],
  ["Unused", []],
])("%s is used by %j", (name, uses) => expect(referencesOf(index, { name }).usedBy.map(spell)).toEqual(uses));

test("a use in a second media type names it", () => {
  expect(referencesOf(index, { name: "Scan" }).usedBy).toMatchObject([
    { selector: { mediaType: "multipart/form-data" } },
  ]);
});

test("a tool that reaches a schema through another says through which", () => {
  const { reachedBy } = referencesOf(index, { name: "Person" });
  expect(reachedBy.map((use) => [spell(use), use.through])).toEqual([["placeOrder 200", "Order"]]);
});

test("a tool refers to all that its parts name", () => {
  expect(referencesOf(index, { tool: "placeOrder" }).refersTo.sort().join()).toBe("Dots,Order,Parcel,Person,Scan,Tag");
});

test.each([
  ["scan", { selector: { side: "input", mediaType: "multipart/form-data" }, trail: ["placeOrder", "body", "scan"] }],
  ["etag", { trail: ["placeOrder", "ETag"], at: "/paths/~1orders/post/responses/200/headers/ETag/schema" }],
  ["courier", { trail: ["placeOrder", "shipped", "courier"], at: expect.stringMatching(/Shipped.*courier$/) }],
])("the search finds the field %s", (query, hit) => {
  expect(search(filled(indexSource(source)), query, 9).hits.find(({ kind }) => kind === "field")).toMatchObject(hit);
});

test.each([
  ["/components/schemas/Order/properties/gift/properties/to/oneOf/1/type", "Order /gift/to"],
  [
    "/paths/~1orders/post/responses/200/content/application~1json/schema/properties/results/items",
    "placeOrder 200 /results",
  ],
])("%s is shown at %s", (place, shown) =>
  expect(spell(spotOf(source, place, "placeOrder") ?? { key: "" })).toBe(shown),
);

test("references are followed through other files", async () => {
  const files: Record<string, JsonObject> = {
    "file:///Pet.json": object({ home: { $ref: "Kennel.json" } }),
    "file:///Kennel.json": object({ size: string }),
  };
  const paths = { "/pet": { get: { operationId: "getPet", responses: { 200: json({ $ref: "Pet.json" }) } } } };
  const main = { text: stringifyJson({ openapi: "3.1.0", paths }), name: "api.json", address: "file:///api.json" };
  const split = await loadSource(main, async (address) => stringifyJson(files[address]));
  const { usedBy, reachedBy } = referencesOf(filled(indexReferences(split)), { name: "Kennel" });
  expect([...usedBy, ...reachedBy].map(spell)).toEqual(["Pet /home", "getPet 200"]);
  expect(search(filled(indexSource(split)), "getPet.home.size", 1).hits[0]?.trail).toEqual(["getPet", "home", "size"]);
});

test("a bare schema does not use what only its definitions use", async () => {
  const $defs = { Leaf: string, Twig: object({ leaf: { $ref: "#/$defs/Leaf" } }) };
  const tree = { title: "Tree", ...object({ twig: { $ref: "#/$defs/Twig" } }), $defs };
  const bare = filled(indexReferences(await loadSource({ text: stringifyJson(tree), name: "tree.json" })));
  expect(["Leaf", "Twig"].map((name) => referencesOf(bare, { name }).usedBy.map(spell))).toEqual([
    ["Twig /leaf"],
    ["Tree /twig"],
  ]);
});
