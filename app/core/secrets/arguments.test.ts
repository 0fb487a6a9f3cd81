import { expect, test } from "vitest";
import { inputView } from "../call/prepare.ts";
import type { Tool } from "../model.ts";
import { loadSource } from "../sources/load.ts";
import { replaceSecretArguments } from "./arguments.ts";
import { replaceSecretsInUrl, replaceSecretWords } from "./inline.ts";

const inputSchema = {
  type: "object",
  properties: {
    login: { $ref: "#/$defs/Login" },
    others: { type: "array", items: { $ref: "#/$defs/Login" } },
    env: { properties: { db_pin: {} }, patternProperties: { "^db_": { format: "password" } } },
    slow: { patternProperties: { "^(a+)+$": { format: "password" } } },
    rest: { properties: { open: {} }, unevaluatedProperties: { format: "password" } },
    vault: { type: "object", writeOnly: true },
    codes: { type: "object", additionalProperties: { anyOf: [{ type: "null" }, { format: "password" }] } },
  },
  $defs: { Login: { allOf: [{ properties: { pin: { format: "password" }, next: { $ref: "#/$defs/Login" } } }] } },
};
const source = await loadSource({ name: "tools.json", text: JSON.stringify({ tools: [{ name: "t", inputSchema }] }) });
const tool = source.catalog.tools[0] as Tool;
const named = (secret: string, name: string) => `${name}<${secret}>`;

test.each([
  ['{"env": {"db_a": "a", "db_pin": "b", "c": "c"}}', '{"env": {"db_a": "db_a<a>", "db_pin": "db_pin<b>", "c": "c"}}'],
  [`{"slow": {"${"a".repeat(60)}!": "a"}}`, `{"slow": {"${"a".repeat(60)}!": "${"a".repeat(60)}!<a>"}}`],
  ['{"rest": {"open": "a", "b": "b"}}', '{"rest": {"open": "a", "b": "b<b>"}}'],
  ['{"login": {"user": "a",  "pin": "b"}}', '{"login": {"user": "a",  "pin": "pin<b>"}}'],
  ['{"login": {"next": {"pin": 9007199254740993}}}', '{"login": {"next": {"pin": "pin<9007199254740993>"}}}'],
  ['{"others": [{"pin": "a"}, {"pin": ""}]}', '{"others": [{"pin": "pin<a>"}, {"pin": ""}]}'],
  ['{"vault": {"k": ["a", true, {"$file": "f"}]}}', '{"vault": {"k": ["k<a>", true, {"$file": "f"}]}}'],
  ['{"codes": {"constructor": "a"}}', '{"codes": {"constructor": "constructor<a>"}}'],
  [
    '{"db_password": "a", "pageToken": "b", "max_tokens": 1}',
    '{"db_password": "db_password<a>", "pageToken": "b", "max_tokens": 1}',
  ],
  ['{"x": , "login": {"pin": "half', '{"x": , "login": {"pin": "pin<half>'],
])("%s", (text, expected) => {
  expect(replaceSecretArguments(text, tool, inputView(source, tool), named)).toBe(expected);
});

test.each([
  ["--api-key=a --limit=1", "--api-key=--api-key<a> --limit=1"],
  ["--token a --token --verbose", "--token --token<a> --token --verbose"],
  ["-e GITHUB_TOKEN=a --env=MODE=b", "-e GITHUB_TOKEN=GITHUB_TOKEN<a> --env=MODE=b"],
  ["--header X-Api-Key:a", "--header X-Api-Key:X-Api-Key<a>"],
  ["postgres://me:a@db/x", "postgres://me:password<a>@db/x"],
])("in the command %s", (line, expected) => {
  expect(replaceSecretWords(line.split(" "), named).join(" ")).toBe(expected);
});

test("in a URL", () => {
  expect(replaceSecretsInUrl("https://a.test:1/x?page=1&api_key=a#b", named)).toBe(
    "https://a.test:1/x?page=1&api_key=api_key<a>#b",
  );
});
