import { describe, expect, test } from "vitest";
import { type Arrival, arrivalOf, openApi, PNG, swagger } from "./testing/wire.ts";

const FORM = "application/x-www-form-urlencoded";
const taking = (mediaType: string, content: object = {}) =>
  openApi("/x", { requestBody: { content: { [mediaType]: content } } });

test.each<[string, unknown, string, string]>([
  ["application/json", { a: [1, null], é: "" }, "application/json", '{"a":[1,null],"é":""}'],
  ["application/json", "text", "application/json", '"text"'],
  ["application/json", null, "application/json", "null"],
  ["application/merge-patch+json", { a: null }, "application/merge-patch+json", '{"a":null}'],
  ["*/*", { a: 1 }, "application/json", '{"a":1}'],
  ["text/plain", "two\nlines é", "text/plain", "two\nlines é"],
  ["application/xml", "<a/>", "application/xml", "<a/>"],
  ["application/x-ndjson", [{ a: 1 }, 2], "application/x-ndjson", '{"a":1}\n2\n'],
  [
    FORM,
    { a: "b c&", list: [1, 2], map: { k: 1 }, none: null },
    FORM,
    "a=b%20c%26&list=1&list=2&map=%7B%22k%22%3A1%7D",
  ],
])("%s carries %j", async (mediaType, body, type, text) => {
  const arrival = await arrivalOf(taking(mediaType), { body });
  expect([arrival.headers["content-type"], arrival.body.toString()]).toEqual([type, text]);
  expect(arrival.headers["content-length"]).toBe(String(Buffer.byteLength(text)));
});

test("a JSON body keeps the digits of its numbers", async () => {
  const { body } = await arrivalOf(taking("application/json"), '{"body": {"id": 9007199254740993}}');
  expect(body.toString()).toBe('{"id":9007199254740993}');
});

test("without a body argument there is no body and no type", async () => {
  const { headers, body } = await arrivalOf(taking("application/json"), {});
  expect([headers["content-type"], body.length]).toEqual([undefined, 0]);
});

test.each(["get", "delete"])("%s may have a body", async (method) => {
  const description = openApi("/x", { requestBody: { content: { "application/json": {} } } }, {}, method);
  const arrival = await arrivalOf(description, { body: [1] });
  expect([arrival.method, arrival.body.toString()]).toEqual([method.toUpperCase(), "[1]"]);
});

test.each([
  ["application/octet-stream", "application/octet-stream"],
  ["image/*", "image/png"],
])("%s carries a file's exact bytes", async (mediaType, type) => {
  const { headers, body } = await arrivalOf(taking(mediaType), { body: { $file: "a.png" } });
  expect([headers["content-type"], body]).toEqual([type, PNG]);
});

test("JSON is preferred, and another media type can be chosen", async () => {
  const description = openApi("/x", { requestBody: { content: { [FORM]: {}, "application/json": {} } } });
  expect((await arrivalOf(description, { body: { a: 1 } })).body.toString()).toBe('{"a":1}');
  expect((await arrivalOf(description, { body: { a: 1 } }, { mediaType: FORM })).body.toString()).toBe("a=1");
});

test("a form's fields follow their encoding", async () => {
  const encoding = {
    meta: { style: "deepObject", explode: true },
    tags: { explode: false },
    note: { contentType: "application/json" },
  };
  const { body } = await arrivalOf(taking(FORM, { encoding }), {
    body: { meta: { a: 1 }, tags: ["x", "y"], note: "n" },
  });
  expect(body.toString()).toBe("meta%5Ba%5D=1&tags=x,y&note=%22n%22");
});

test.each([
  ["application/xml", { a: 1 }, "as a string or a file"],
  [FORM, { a: { $file: "a.png" } }, "cannot carry a file"],
  ["multipart/form-data", "text", "must be an object"],
  ["application/octet-stream", { $file: "gone.txt" }, "No gone.txt."],
])("%s refuses %j", async (mediaType, body, message) => {
  await expect(arrivalOf(taking(mediaType), { body })).rejects.toThrow(message);
});

describe("multipart", () => {
  /** As the platform's own parser reads them. */
  async function partsOf({ headers, body }: Arrival) {
    const form = await new Response(body, { headers: { "content-type": String(headers["content-type"]) } }).formData();
    const read = async (value: File) => [value.name, value.type, Buffer.from(await value.arrayBuffer())];
    return Promise.all(
      [...form].map(async ([name, value]) => [name, typeof value === "string" ? value : await read(value)]),
    );
  }

  test("carries text, lists, JSON and files", async () => {
    const schema = { properties: { notes: { type: "string", format: "binary" } } };
    const encoding = { scan: { contentType: "image/x-scan" } };
    const body = {
      title: "é",
      tags: [1, 2],
      meta: { a: 1 },
      notes: "typed",
      photos: [{ $file: "in/a.png" }],
      scan: { $file: "b.png" },
    };
    const arrival = await arrivalOf(taking("multipart/form-data", { schema, encoding }), { body });
    expect(await partsOf(arrival)).toEqual([
      ["title", "é"],
      ["tags", "1"],
      ["tags", "2"],
      ["meta", '{"a":1}'],
      ["notes", ["notes", "application/octet-stream", Buffer.from("typed")]],
      ["photos", ["a.png", "image/png", PNG]],
      ["scan", ["b.png", "image/x-scan", PNG]],
    ]);
    expect(arrival.body.toString()).toContain('name="meta"\r\nContent-Type: application/json\r\n');
  });

  test("a name cannot end its header", async () => {
    const { body } = await arrivalOf(taking("multipart/form-data"), { body: { 'a"\r\nX: y': "1" } });
    expect(body.toString()).toContain('name="a%22%0D%0AX: y"\r\n\r\n1');
  });

  test("Swagger's formData is a form, or multipart when it has a file", async () => {
    const tags = { name: "tags", in: "formData", type: "array", items: { type: "string" }, collectionFormat: "pipes" };
    const form = await arrivalOf(swagger("/x", { consumes: [FORM], parameters: [tags] }), {
      body: { tags: ["a", "b"] },
    });
    expect([form.headers["content-type"], form.body.toString()]).toEqual([FORM, "tags=a%7Cb"]);

    const parameters = [tags, { name: "photo", in: "formData", type: "file" }];
    const body = { tags: ["a", "b"], photo: { $file: "a.png" } };
    expect(
      await partsOf(await arrivalOf(swagger("/x", { consumes: ["multipart/form-data"], parameters }), { body })),
    ).toEqual([
      ["tags", "a|b"],
      ["photo", ["a.png", "image/png", PNG]],
    ]);
  });
});
