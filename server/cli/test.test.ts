// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a project file names variables this way
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listen, PNG } from "../runners/testing/wire.ts";
import { ECHO_MTP, folderWith, outshape, PETS } from "./testing/calling.ts";

const projectOf = (sources: object, calls: object[], more = {}) =>
  folderWith({ "pets.json": PETS, "rex.png": PNG, "outshape.json": { version: 1, sources, calls, ...more } });

const SOURCES = { pets: { file: "pets.json" }, echo: { command: ECHO_MTP, mtp: true }, weather: { demo: "mcp" } };
const petCall = (name: string, server: string, more = {}) => ({
  name,
  source: "pets",
  tool: "putPet",
  arguments: { id: 1 },
  server,
  ...more,
});
const BEARER = { credentials: { bearer: { token: "${env:PETS_TOKEN}" } } };

/** Pet 404 is unknown, and any other is named after the token that asked for it. */
const petServer = () =>
  listen((response, { url, headers }) =>
    response
      .writeHead(url.endsWith("404") ? 404 : 200, { "content-type": "application/json" })
      .end(JSON.stringify({ name: headers.authorization ?? "Rex" })),
  );

test("calls of every kind pass, with paths taken from the project file's folder", async () => {
  const { origin, arrivals } = await petServer();
  const folder = projectOf(SOURCES, [
    petCall("photo", origin, { arguments: { id: 1, body: { $file: "rex.png" } }, mediaType: "image/png" }),
    petCall("unknown", origin, { arguments: { id: 404 }, expectStatus: 404 }),
    { name: "say", source: "echo", tool: "say" },
    { name: "weather", source: "weather", tool: "get_weather", arguments: { city: "Oslo" } },
  ]);
  const { code, stdout } = await outshape(["test", join(folder, "outshape.json")]);
  expect(stdout).toMatch(/^\[1\/4\] pass photo.*\n\[2\/4\] pass unknown.*\n.*\n.*\n4 calls: 4 passed, 0 failed\n$/);
  expect([code, arrivals[0]?.body]).toEqual([0, PNG]);
});

test("a wrong reply fails, and no report shows the secret that it echoes", async () => {
  const { origin, arrivals } = await petServer();
  const cwd = projectOf(SOURCES, [
    petCall("echo", origin, BEARER),
    petCall("gone", origin, { arguments: { id: 404 } }),
  ]);
  const { code, stdout } = await outshape(["test", "--junit", "out/junit.xml"], {
    cwd,
    env: { PETS_TOKEN: "s3cret-t0ken" },
  });
  const junit = readFileSync(join(cwd, "out/junit.xml"), "utf8");
  expect([code, arrivals[0]?.headers.authorization]).toEqual([1, "Bearer s3cret-t0ken"]);
  expect(junit).toContain('tests="2" failures="2" errors="0"');
  for (const report of [stdout, junit]) {
    expect(report).toMatch(/Bearer \*{8}.*The server answered 404/s);
    expect(report).not.toContain("s3cret");
  }
});

test("a call that cannot be made exits with 2, and the others still run", async () => {
  const { origin } = await petServer();
  const cwd = projectOf({ ...SOURCES, gone: { command: ["./no-such-server"] } }, [
    petCall("unset", origin, BEARER),
    { name: "no server", source: "gone", tool: "t" },
    petCall("no tool", origin, { tool: "putPets" }),
    petCall("fine", origin),
  ]);
  const { code, json } = await outshape(["test", "--json"], { cwd });
  const failures = [/PETS_TOKEN is not set/, /no-such-server/, /Did you mean "putPet"/].map((words) => ({
    outcome: "failed",
    failure: expect.stringMatching(words),
  }));
  expect([code, json()]).toMatchObject([2, { passed: 1, failed: 3, results: [...failures, { passed: true }] }]);
  expect((await outshape(["test", "--only", "fine"], { cwd })).code).toBe(0);
});

test("a mapped tool is held to the schema of the other source, unless it has its own", async () => {
  const mappings = [
    {
      source: "weather",
      schemas: "pets",
      tools: { get_air_quality: ["PUT /pets/{id}"], get_weather: ["PUT /pets/{id}"] },
    },
  ];
  const cwd = projectOf(
    SOURCES,
    [
      { name: "air", source: "weather", tool: "get_air_quality" },
      { name: "own", source: "weather", tool: "get_weather" },
    ],
    { mappings },
  );
  const { code, json } = await outshape(["test", "--json"], { cwd });
  expect([code, json().results[0].outcome, json().results[0].findings[0].dataPointers]).toEqual([
    1,
    "invalid",
    ["/name"],
  ]);
  expect(json().results[1].outcome).toBe("valid");
});

test("a dry run lists what would be used, and starts and sends nothing", async () => {
  const { origin, arrivals } = await petServer();
  const marker = { command: ["node", "-e", "fs.writeFileSync('started', '')"], env: { KEY: "${env:KEY}" } };
  const described = { text: JSON.stringify({ ...PETS, servers: [{ url: "https://pets.test/v1" }] }) };
  const cwd = projectOf({ marker, described, remote: { url: `${origin}/pets.json` } }, [
    { name: "a", source: "marker", tool: "t" },
    { name: "b", source: "described", tool: "putPet", arguments: { body: { $file: "rex.png" } }, ...BEARER },
    { name: "c", source: "remote", tool: "putPet", server: "https://other.test/v2" },
  ]);
  expect((await outshape(["test", "--dry-run", "--json"], { cwd, env: { KEY: "k" } })).json()).toEqual({
    commands: [expect.stringMatching(/^KEY='\$\{env:KEY\}' node -e .*started/)],
    hosts: [origin, "https://pets.test", "https://other.test"],
    files: ["rex.png"],
    variables: [
      { name: "KEY", isSet: true },
      { name: "PETS_TOKEN", isSet: false },
    ],
  });
  expect([arrivals, existsSync(join(cwd, "started"))]).toEqual([[], false]);
});

test.each([
  [{}, "outshape.json"],
  [{ "outshape.json": { version: 1, sources: {}, calls: [] } }, "holds no saved calls"],
  [{ "outshape.json": "{\n  oops" }, "The project file cannot be read. Line 2"],
])("the folder %j cannot be tested", async (files, message) => {
  const { code, stderr } = await outshape(["test"], { cwd: folderWith(files) });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
