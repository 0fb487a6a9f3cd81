import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { sourceOf } from "../diff/testing/changes.ts";
import type { Source } from "../sources/load.ts";
import { judgeReply } from "../verdict/judge.ts";
import { goModule, goPackageFor } from "./embed.ts";
import { type ExtractOptions, extract } from "./extract.ts";
import { fileNames } from "./file-names.ts";
import { contractOfMapping, readToolMap } from "./mapping.ts";
import { suggestSchemas } from "./suggest.ts";
import { library } from "./testing/library.ts";

const source = await library();
const described = (schemas: object) => sourceOf({ openapi: "3.1.0", info: { title: "t" }, components: { schemas } });
const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });

/** Strict mode refuses any word that is not JSON Schema. */
function mapped(targets: string[], options: ExtractOptions = {}, from: Source = source) {
  const { files, findings } = extract(from, { ...options, map: new Map([["tool", targets]]) });
  const text = files[0]?.text() ?? "";
  const schema = JSON.parse(text);
  return {
    text,
    schema,
    notices: findings.map(({ message }) => message),
    accepts: new Ajv2020({ strictTypes: false }).compile(schema),
  };
}

test("without a map, each named schema stands alone", () => {
  const { files } = extract(source, {});
  expect(files.map(({ name }) => name)).toEqual(source.catalog.schemas.map(({ name }) => `${name}.json`).sort());
  const shelf = JSON.parse(files.find(({ name }) => name === "v1Shelf.json")?.text() ?? "");
  expect([shelf.properties.shelves.items, Object.keys(shelf.$defs)]).toEqual([{ $ref: "#" }, ["v1Book"]]);
});

test("equal alternatives collapse, and OpenAPI's words keep their meaning", () => {
  const { schema, accepts } = mapped(["v1GetBookByIdResponse", "v1GetBookByTitleResponse", "GET /books/{id}"]);
  expect([schema.type, schema.anyOf]).toEqual(["object", undefined]);
  expect([1, 0].map((id) => accepts({ book: { id, title: "a", subtitle: null } }))).toEqual([true, false]);
});

test("different alternatives become anyOf, and recursion stays inside its own", () => {
  const { schema, accepts } = mapped(["v1Shelf", "v1ListBooksResponse"]);
  expect([schema.type, schema.anyOf.length]).toEqual(["object", 2]);
  const values = [
    { results: [] },
    { label: "a", shelves: [{ label: "b" }] },
    { label: "a", shelves: [{ results: [] }] },
  ];
  expect(values.map((value) => accepts(value))).toEqual([true, true, false]);
});

test("a root that is no object is wrapped, with a notice", () => {
  const { accepts, notices } = mapped(["get /authors"]);
  expect([accepts({ result: ["a"] }), accepts(["a"]), accepts({})]).toEqual([true, false, false]);
  expect(notices).toEqual([expect.stringContaining("is not an object")]);
});

test.each<[string, object, unknown, unknown]>([
  ["fields with no type", { properties: { a: { type: "string" } } }, { a: "x" }, { a: 1 }],
  ["allOf", { allOf: [ref("Base"), { required: ["a"] }] }, { a: 1 }, {}],
  [
    "a union of objects",
    {
      oneOf: [
        { type: "object", required: ["b"] },
        { type: "object", required: ["c"] },
      ],
    },
    { b: 1 },
    {},
  ],
  ["an alias", ref("Base"), {}, []],
  ["a nullable object", { type: ["object", "null"] }, {}, null],
  [
    "a nullable object that holds itself",
    { type: ["object", "null"], properties: { next: ref("Root") } },
    { next: null },
    null,
  ],
  ["a list that holds itself", { type: "array", items: ref("Root") }, { result: [[]] }, { result: [{ result: [] }] }],
])("%s gets an object root", async (_, Root, good, bad) => {
  const { schema, accepts } = mapped(["Root"], {}, await described({ Root, Base: { type: "object" } }));
  expect([schema.type, accepts(good), accepts(bad)]).toEqual(["object", true, false]);
});

test("a wrong map is explained", () => {
  expect(() => mapped(["v1Shelv"])).toThrow(/"tool".*Did you mean "v1Shelf"/);
  for (const map of [[], { a: [] }, { a: 1 }]) expect(() => readToolMap(map)).toThrow(/map must/);
  expect(readToolMap({ a: "b" })).toEqual(new Map([["a", ["b"]]]));
});

test("inlining leaves only the references that close a cycle", () => {
  expect(mapped(["v1ListBooksResponse"], { inline: true }).text).not.toMatch(/\$ref|\$defs/);
  const { text, accepts, notices } = mapped(["v1Shelf"], { inline: true });
  expect(text.match(/"\$ref": .*|\$defs/g)).toEqual(['"$ref": "#"']);
  expect(accepts({ label: "a", shelves: [{ label: "b", books: [{ id: "1", title: "c" }] }] })).toBe(false);
  expect(notices).toEqual(["tool.json still refers to v1Shelf (recursive)."]);
});

test("inlining keeps keywords beside a reference apart from its target", async () => {
  const Closed = { type: "object", additionalProperties: false };
  const from = await described({ Closed, Root: { ...ref("Closed"), properties: { a: { type: "string" } } } });
  expect(mapped(["Root"], { inline: true }, from).accepts({ a: "x" })).toBe(false);
});

test("inlining stops short of an explosion", async () => {
  const levels = Array.from({ length: 60 }, (_, n) => [
    `L${n}`,
    { type: "object", properties: { a: ref(`L${n + 1}`), b: ref(`L${n + 1}`) } },
  ]);
  const { files, findings } = extract(await described({ ...Object.fromEntries(levels), L60: {} }), {
    map: new Map([["tool", ["L0"]]]),
    inline: true,
  });
  expect(files[0]?.text().length).toBeLessThan(5_000_000);
  expect(findings[0]?.message).toContain("too large");
});

test("names from a source make safe and distinct files", () => {
  const names = [
    "../up",
    "a/b",
    "a_b",
    "Pet",
    "pet",
    "CON",
    "nul.txt",
    "",
    ".git",
    "-rf",
    "C:\\x",
    "é",
    "è",
    "x".repeat(999),
  ];
  const files = [...fileNames(names).values()];
  expect(new Set(files.map((file) => file.toLowerCase())).size).toBe(names.length);
  for (const file of files) expect(file).toMatch(/^(?!(con|nul)\.)\w[\w.-]{0,220}\.json$/i);
  expect(fileNames(names).get("a_b")).toBe("a_b.json");
  expect(fileNames(names.toReversed())).toEqual(fileNames(names));
});

test("names stay text in Go", () => {
  expect(goModule(new Map([['a"\n\\é', "a.json"]]), "schemas")).toContain('case "a\\x22\\x0a\\x5c\\xc3\\xa9":');
  expect(["Tool-Schemas", "2d", "type"].map(goPackageFor)).toEqual(["toolschemas", "schemas", "schemas"]);
  expect(() => goModule(new Map(), "a b")).toThrow("Go package");
});

test.each([
  ["v1Shelf", { label: "a" }, "valid"],
  ["v1Shelf", { label: 1 }, "invalid"],
  ["GET /authors", ["a"], "valid"],
  ["GET /authors", { result: ["a"] }, "valid"],
  ["GET /authors", [1], "invalid"],
])("mapped to %s, the text %j is %s", (target, value, outcome) => {
  const reply = JSON.stringify({
    jsonrpc: "2.0",
    id: 1,
    result: { content: [{ type: "text", text: JSON.stringify(value) }] },
  });
  const head = { kind: "mcp", protocol: "2025-11-25" } as const;
  expect(judgeReply(contractOfMapping(source, "tool", [target]), head, reply, { formats: "assert" }).outcome).toBe(
    outcome,
  );
});

test.each([
  ["library_list_books", [], "v1ListBooksResponse"],
  ["library_fetch_book", [], "v1GetBookByIdResponse"],
  ["library_browse_around", [{ label: "a", shelves: [] }], "v1Shelf"],
  ["library_get_book", [{ id: 1, title: "a" }], "v1Book"],
  ["library_who_writes", [["Austen"]], "GET /authors"],
])("%s with the replies %j suggests %s", (tool, samples, target) => {
  expect(suggestSchemas(source, tool, [tool, "library_a", "library_b"], samples)[0]?.target).toBe(target);
});
