import { expect, test } from "vitest";
import { type Fields, fieldsOf, NO_FIELDS, originOf } from "./form-fields.ts";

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
  ["A=1", {}, /Name the program/],
  ["server", { variables: "KEY" }, /NAME=value/],
  ["server", { variables: "KEY=********" }, /never stored/],
])("%s %j is refused", (target, more, message) => expect(() => typed(target, more)).toThrow(message));
