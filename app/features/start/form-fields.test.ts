import { expect, test } from "vitest";
import { type Fields, fieldsOf, NO_FIELDS, originOf, targetIn } from "./form-fields.ts";

const typed = (target: string, more: Partial<Fields> = {}) => originOf({ ...NO_FIELDS, target, ...more });

test.each<[string, Partial<Fields>, object]>([
  [" https://api.test/a.yaml#/x ", {}, { kind: "url", url: "https://api.test/a.yaml" }],
  [
    "localhost:3000/mcp",
    { token: "abc" },
    { url: "http://localhost:3000/mcp", headers: { Authorization: "Bearer abc" } },
  ],
  ["https://api.test/mcp", { protocol: "2025-06-18" }, { kind: "mcp-http", protocol: "2025-06-18" }],
  ["C:\\specs\\api.yaml", {}, { kind: "file", path: "C:\\specs\\api.yaml" }],
  ['"/My Specs/api.json"', {}, { kind: "file", path: "/My Specs/api.json" }],
  ["/My Specs/api", { chosen: "file" }, { kind: "file", path: "/My Specs/api" }],
  ["node 'my server.js' config.json", {}, { kind: "mcp-stdio", program: { args: ["my server.js", "config.json"] } }],
  ["KEY=a=b server $HOME", { variables: "B=2\n" }, { program: { args: ["$HOME"], env: { KEY: "a=b", B: "2" } } }],
  ["'https://api.test/a.yaml'", {}, { kind: "url", url: "https://api.test/a.yaml" }],
  ["api.example.com/openapi.json", {}, { kind: "url", url: "https://api.example.com/openapi.json" }],
  ["192.168.1.2:8080/mcp", {}, { url: "http://192.168.1.2:8080/mcp" }],
  ["shop.api/a.json", { onDisk: { kind: "file", path: "/shop.api/a.json" } }, { path: "/shop.api/a.json" }],
  ["~/My Specs/api", { onDisk: { kind: "file", path: "/me/My Specs/api" } }, { path: "/me/My Specs/api" }],
  ["file:///a%20b/api", { onDisk: { kind: "nothing", path: "/a b/api" } }, { kind: "file", path: "/a b/api" }],
  ["/a b/run", { onDisk: { kind: "program", path: "/a b/run" } }, { program: { command: "/a b/run", args: [] } }],
  [
    "~/run ~ '~/a' b~/c",
    { onDisk: { kind: "nothing", path: "", home: "/my home" } },
    { program: { command: "/my home/run", args: ["/my home", "~/a", "b~/c"] } },
  ],
  ["$ npx server", {}, { program: { command: "npx", args: ["server"] } }],
  ["./tasks --mtp-describe", {}, { kind: "mtp", program: { command: "./tasks", args: [] } }],
])("%s %j", (target, more, expected) => {
  const origin = typed(target, more);
  expect(origin).toMatchObject(expected);
  expect(originOf(fieldsOf(origin))).toEqual(origin);
});

test.each<[string, Partial<Fields>, RegExp]>([
  ["http://", {}, /not a valid/],
  ["https://api.test", { headers: "no colon" }, /Name: value/],
  ["server 'open", {}, /quote/],
  ["demo:shop", {}, /demo:api, demo:mcp and demo:mtp/],
  ["A=1", {}, /Name the program/],
  ["server", { variables: "KEY" }, /NAME=value/],
  ["server", { variables: "KEY=********" }, /never stored/],
])("%s %j is refused", (target, more, message) => expect(() => typed(target, more)).toThrow(message));

test("a demo opens by its name", () => expect(typed("demo:mcp")).toEqual({ kind: "demo", demo: "mcp" }));

test.each([
  ["https://api.test/a.yaml\n", "https://api.test/a.yaml"],
  ["C:\\My Specs\\api.yaml", "C:\\My Specs\\api.yaml"],
  ['"/My Specs/api.yaml"', '"/My Specs/api.yaml"'],
  ["demo:api", "demo:api"],
  ["docker run \\\r\n  -i server", "docker run -i server"],
  ['{"tools": []}', undefined],
  ["type: object", undefined],
  ["openapi\ninfo", undefined],
  ["<html></html>", undefined],
  [" ", undefined],
])("pasting %j names %j", (pasted, target) => expect(targetIn(pasted)).toBe(target));
