// The commands that only read a source: `list`, `schema` and `validate`.
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { folderWith, outshape, PETS } from "./testing/calling.ts";

const inFolder = (files: Record<string, unknown>) => {
  const cwd = folderWith({ "pets.json": PETS, ...files });
  return (args: string[], stdin = "") => outshape(args, { cwd, stdin });
};

test("list names each tool and its route, from a file or from standard input", async () => {
  const run = inFolder({});
  const [fromFile, piped, plain] = await Promise.all([
    run(["list", "pets.json", "--json"]),
    run(["list", "-", "--json"], JSON.stringify(PETS)),
    run(["list", "pets.json"]),
  ]);
  expect(fromFile.json()).toMatchObject({ tools: [{ id: "putPet", route: "PUT /pets/{id}" }], findings: [] });
  expect(piped.json()).toEqual(fromFile.json());
  expect(plain).toMatchObject({ code: 0, stdout: expect.stringMatching(/putPet +PUT \/pets\/\{id\} +→ object/) });
});

test("names from a source cannot steer the terminal", async () => {
  const name = "a\u001b[2J\u009b31m\u202eb\nforged line";
  const schema = { type: "object", properties: { [name]: { $ref: `#/$defs/${name}` } }, required: [name] };
  const run = inFolder({
    "tools.json": { tools: [{ name, description: name, inputSchema: {}, outputSchema: schema }] },
  });
  const results = await Promise.all([
    run(["list", "tools.json"]),
    run(["check", "tools.json"]),
    run(["validate", "tools.json", "--response", "-"], "{}"),
    run(["schema", "tools.json", "--tool", "a"]),
  ]);
  for (const { stdout, stderr } of results) {
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e|^forged line/mu);
    expect(stdout + stderr).not.toBe("");
  }
  expect(results[0].stdout).toContain("a\\u001b[2J");
});

test("schema prints what stock Ajv compiles, for the chosen response or the input", async () => {
  const run = inFolder({});
  const accepts = async (words: string[], value: unknown) =>
    new Ajv2020().validate((await run(["schema", "pets.json", "--tool", "put /pets/{id}", ...words])).json(), value);
  expect(await accepts([], { name: "Rex" })).toBe(true);
  expect(await accepts([], {})).toBe(false);
  expect(await accepts(["--status", "404"], {})).toBe(true);
  expect(await accepts(["--input"], { id: "one" })).toBe(false);
});

test.each([
  ['{"name":"Rex"}', "valid", 0],
  ['\ufeff{"name":"Rex"}\r\n', "valid", 0],
  ['{"name":7}', "invalid", 1],
  ['{"name":', "invalid", 1],
])("validate finds %j %s", async (reply, outcome, code) => {
  const result = await inFolder({})(["validate", "pets.json", "--tool", "putPet", "--response", "-", "--json"], reply);
  expect([result.json().outcome, result.code]).toEqual([outcome, code]);
});

test.each([
  [["list", "absent.json"], /absent\.json/],
  [["list", "broken.json"], /Line 2, column 1/],
  [["schema", "pets.json", "--tool", "putPets"], /Did you mean "putPet"/],
  [["validate", "-", "--response", "-"], /not both/],
  [["lisst", "pets.json"], /Did you mean "list"/],
  [["node", "server.js"], /goes after --/],
  [["list"], /Name a source/],
])("%j cannot be done, and says why", async (args, message) => {
  const result = await inFolder({ "broken.json": '{"openapi":\n}' })(args);
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("a pattern that backtracks without end leaves the reply unchecked", async () => {
  const run = inFolder({ "schema.json": { type: "string", pattern: "^(a+)+$" } });
  const result = await run(["validate", "schema.json", "--response", "-", "--json"], `"${"a".repeat(60)}!"`);
  expect(result.json()).toMatchObject({ outcome: "unchecked", reason: expect.stringContaining("backtrack") });
  expect(result.code).toBe(1);
});

test("on a terminal one line says what is under way, and is cleared before anything is printed", async () => {
  const cwd = folderWith({ "pets.json": PETS, "terminal.cjs": "process.stderr.isTTY = true" });
  const env = { NODE_OPTIONS: "--require ./terminal.cjs" };
  const linesOf = async (...args) => (await outshape(args, { cwd, env })).stderr.split("\r\x1b[K");
  expect(await linesOf("check", "pets.json")).toEqual([
    "",
    expect.stringMatching(/^Opening pets\.json/),
    expect.stringMatching(/^Checking/),
    "",
  ]);
  // It is gone while standard input is awaited, here until the second source has come.
  const waiting = outshape(["diff", "pets.json", "-"], { cwd, env, stdin: JSON.stringify(PETS) });
  expect((await waiting).stderr.split("\r\x1b[K").slice(-3, -1)).toEqual(["", expect.stringMatching(/^Comparing/)]);
  expect((await linesOf("list", "gone.json")).at(-1)).toMatch(/^outshape: .*gone\.json/);
  expect((await outshape(["check", "pets.json"], { cwd })).stderr).toBe("");
});
