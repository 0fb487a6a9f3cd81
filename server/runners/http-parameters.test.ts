import { describe, expect, test } from "vitest";
import { arrivalOf, listen, openApi, prepare, swagger } from "./testing/wire.ts";

const WORD = "blue";
const LIST = ["blue", "black"];
const MAP = { R: 100, G: 200 };

const described = (place: string, more: object, path = place === "path" ? "/x/{color}" : "/x") =>
  openApi(path, { parameters: [{ name: "color", in: place, required: place === "path", schema: {}, ...more }] });

describe("OpenAPI styles", () => {
  test.each([
    ["path", undefined, undefined, "/x/blue", "/x/blue,black", "/x/R,100,G,200"],
    ["path", "simple", true, "/x/blue", "/x/blue,black", "/x/R=100,G=200"],
    ["path", "label", false, "/x/.blue", "/x/.blue,black", "/x/.R,100,G,200"],
    ["path", "label", true, "/x/.blue", "/x/.blue.black", "/x/.R=100.G=200"],
    ["path", "matrix", false, "/x/;color=blue", "/x/;color=blue,black", "/x/;color=R,100,G,200"],
    ["path", "matrix", true, "/x/;color=blue", "/x/;color=blue;color=black", "/x/;R=100;G=200"],
    ["query", undefined, undefined, "/x?color=blue", "/x?color=blue&color=black", "/x?R=100&G=200"],
    ["query", "form", false, "/x?color=blue", "/x?color=blue,black", "/x?color=R,100,G,200"],
    ["query", "spaceDelimited", false, "/x?color=blue", "/x?color=blue%20black", "/x?color=R%20100%20G%20200"],
    ["query", "pipeDelimited", false, "/x?color=blue", "/x?color=blue%7Cblack", "/x?color=R%7C100%7CG%7C200"],
    [
      "query",
      "deepObject",
      true,
      "/x?color=blue",
      "/x?color%5B0%5D=blue&color%5B1%5D=black",
      "/x?color%5BR%5D=100&color%5BG%5D=200",
    ],
    ["header", undefined, undefined, "blue", "blue,black", "R,100,G,200"],
    ["header", "simple", true, "blue", "blue,black", "R=100,G=200"],
    ["cookie", "form", false, "color=blue", "color=blue,black", "color=R,100,G,200"],
    ["cookie", undefined, undefined, "color=blue", "color=blue; color=black", "R=100; G=200"],
  ])("%s, style %s, explode %s", async (place, style, explode, ...expected) => {
    const sent = [];
    for (const color of [WORD, LIST, MAP]) {
      const { url, headers } = await arrivalOf(described(place, { style, explode }), { color });
      sent.push(place === "header" ? headers.color : place === "cookie" ? headers.cookie : url);
    }
    expect(sent).toEqual(expected);
  });

  test.each<[string, string, object, unknown, string]>([
    ["unset", "query", {}, undefined, "/x"],
    ["null", "query", {}, null, "/x"],
    ["an empty text", "query", {}, "", "/x?color="],
    ["null among items", "query", {}, ["blue", null], "/x?color=blue"],
    ["null among members", "query", { style: "deepObject" }, { R: null, G: 1 }, "/x?color%5BG%5D=1"],
    ["empty", "query", {}, "", "/x?color="],
    ["an empty list", "query", {}, [], "/x"],
    ["false", "query", {}, false, "/x?color=false"],
    ["empty in a matrix", "path", { style: "matrix" }, "", "/x/;color"],
    ["reserved characters", "query", {}, "a&b=c+d #é/", "/x?color=a%26b%3Dc%2Bd%20%23%C3%A9%2F"],
    ["allowReserved", "query", { allowReserved: true }, "a/b:c%41%zz #", "/x?color=a/b:c%41%25zz%20%23"],
    ["a comma inside an item", "query", { explode: false }, ["a,b", "c"], "/x?color=a%2Cb,c"],
    ["nested objects", "query", { style: "deepObject" }, { a: { b: [1] } }, "/x?color%5Ba%5D%5Bb%5D%5B0%5D=1"],
    ["separators in a path", "path", {}, "../a?b#c", "/x/..%2Fa%3Fb%23c"],
    ["a dot segment", "path", {}, "..", "/x/%2E%2E"],
    ["half a surrogate pair", "query", {}, "\ud800", "/x?color=%EF%BF%BD"],
    [
      "JSON content",
      "query",
      { schema: undefined, content: { "application/json": {} } },
      { a: 1 },
      "/x?color=%7B%22a%22%3A1%7D",
    ],
    [
      "a whole query string",
      "querystring",
      { schema: undefined, content: { "application/x-www-form-urlencoded": {} } },
      MAP,
      "/x?R=100&G=200",
    ],
  ])("%s", async (_, place, more, color, url) => {
    expect((await arrivalOf(described(place, more), { color })).url).toBe(url);
  });

  test("a 64-bit integer keeps its digits", async () => {
    const { url } = await arrivalOf(described("path", {}), '{"color": 9223372036854775807}');
    expect(url).toBe("/x/9223372036854775807");
  });

  test("a form cookie is encoded, and a cookie-style one is not", async () => {
    expect((await arrivalOf(described("cookie", {}), { color: "a b;" })).headers.cookie).toBe("color=a%20b%3B");
    expect((await arrivalOf(described("cookie", { style: "cookie" }), { color: "a%20=" })).headers.cookie).toBe(
      "color=a%20=",
    );
  });

  test("a header goes out as UTF-8, and cannot start another", async () => {
    const { headers } = await arrivalOf(described("header", {}), { color: "青" });
    expect(Buffer.from(String(headers.color), "latin1").toString()).toBe("青");
    await expect(arrivalOf(described("header", {}), { color: "a\r\nX-Admin: 1" })).rejects.toThrow("line break");
  });

  test("names that clash go by their place", async () => {
    const parameters = ["path", "query", "header"].map((place) => ({ name: "id", in: place, schema: {} }));
    const { url, headers } = await arrivalOf(openApi("/x/{id}", { parameters }), {
      "path.id": 1,
      "query.id": 2,
      "header.id": 3,
    });
    expect([url, headers.id]).toEqual(["/x/1?id=2", "3"]);
  });

  test("a call without its path parameter is refused", async () => {
    await expect(arrivalOf(described("path", {}), {})).rejects.toThrow('needs the argument "color"');
  });

  test("an unknown argument is named, and not sent", async () => {
    const { call, warnings } = await prepare(described("query", {}), { colour: 1 }, { server: "http://127.0.0.1:1" });
    expect(call).toMatchObject({ url: "http://127.0.0.1:1/x" });
    expect(warnings).toEqual([expect.stringContaining('Did you mean "color"?')]);
  });
});

test.each([
  [undefined, "query", "/x?color=blue,black"],
  ["csv", "query", "/x?color=blue,black"],
  ["ssv", "query", "/x?color=blue%20black"],
  ["tsv", "query", "/x?color=blue%09black"],
  ["pipes", "query", "/x?color=blue%7Cblack"],
  ["multi", "query", "/x?color=blue&color=black"],
  ["pipes", "path", "/x/blue%7Cblack"],
  ["ssv", "header", "blue black"],
])("Swagger's collectionFormat %s in the %s", async (collectionFormat, place, expected) => {
  const parameters = [{ name: "color", in: place, type: "array", items: { type: "string" }, collectionFormat }];
  const { url, headers } = await arrivalOf(swagger(place === "path" ? "/x/{color}" : "/x", { parameters }), {
    color: LIST,
  });
  expect(place === "header" ? headers.color : url).toBe(expected);
});

describe("servers", () => {
  const variables = { region: { default: "eu" }, version: { default: "v1" } };
  const templated = [{ url: "https://{region}.example.test/{version}/", variables }, { url: "https://other.test" }];

  test.each<[string, object[] | undefined, object, string]>([
    ["the first, with its defaults", templated, {}, "https://eu.example.test/v1/x"],
    ["a variable", templated, { variables: { region: "us" } }, "https://us.example.test/v1/x"],
    ["another described one", templated, { server: "https://other.test" }, "https://other.test/x"],
    ["a typed one", templated, { server: "http://localhost:1/base" }, "http://localhost:1/base/x"],
    ["a local host without a scheme", undefined, { server: "localhost:8080" }, "http://localhost:8080/x"],
    ["a public host without a scheme", undefined, { server: "api.example.test" }, "https://api.example.test/x"],
    [
      "relative to the description",
      [{ url: "../v2" }],
      { address: "https://a.test/docs/api/spec.json" },
      "https://a.test/docs/v2/x",
    ],
    ["none, so the description's own", undefined, { address: "https://a.test/docs/spec.json" }, "https://a.test/x"],
    [
      "a typed host under the described path",
      [{ url: "/api" }],
      { server: "http://localhost:1" },
      "http://localhost:1/api/x",
    ],
    ["a typed root", [{ url: "/api" }], { server: "http://localhost:1/" }, "http://localhost:1/x"],
  ])("%s", async (_, servers, settings, url) => {
    expect((await prepare(openApi("/x", {}, { servers }), {}, settings)).call).toMatchObject({ url });
  });

  test.each([
    [undefined, "names no server"],
    [[{ url: "file:///etc" }], "not an http or https address"],
    [[{ url: "https://{tenant}.example.test" }], '"tenant" has no value'],
  ])("%j cannot be called", async (servers, message) => {
    await expect(prepare(openApi("/x", {}, { servers }), {}, {})).rejects.toThrow(message);
  });

  test("a path cannot change the host", async () => {
    const other = await listen();
    const path = `//${other.origin.slice("http://".length)}/x`;
    expect((await arrivalOf(openApi(path, {}), {})).url).toBe(path);
    expect(other.arrivals).toEqual([]);
  });

  test("a path's own query stays, and its fragment goes", async () => {
    expect((await arrivalOf(described("query", {}, "/x?beta=true#list"), { color: 1 })).url).toBe(
      "/x?beta=true&color=1",
    );
  });
});

test.each([[""], [null], [[]]])("%j in a path is refused, since the call would go to another resource", async (id) => {
  const description = openApi("/items/{id}", { parameters: [{ name: "id", in: "path", required: true }] });
  await expect(arrivalOf(description, { id })).rejects.toThrow('needs the argument "id"');
});

test("a null header or cookie is left out", async () => {
  const parameters = [
    { name: "x-a", in: "header" },
    { name: "b", in: "cookie" },
  ];
  const { headers } = await arrivalOf(openApi("/x", { parameters }), { "x-a": null, b: null });
  expect([headers["x-a"], headers.cookie]).toEqual([undefined, undefined]);
});
