// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a project file names variables this way
import { existsSync, readFileSync, writeFileSync } from "node:fs";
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
  expect(stdout).toMatch(
    /^\[1\/4\] pass photo.*\n\[2\/4\] pass unknown.*.*no saved call.*\n4 calls: 4 passed, 0 failed\n$/s,
  );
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

/** Signs in, makes pet 7 and gives it back, with `extra` fields. Only the issued token gets past the sign-in. */
async function shop(extra = {}) {
  const reply = (schema: object) => ({ description: "", content: { "application/json": { schema } } });
  const responses = { 200: reply({ $ref: "#/components/schemas/Pet" }), 401: reply({}) };
  const secured = { security: [{ bearer: [] }], responses };
  const description = {
    ...PETS,
    paths: {
      "/login": { post: { operationId: "logIn", responses: { 200: reply({}) } } },
      "/pets": {
        post: { operationId: "addPet", requestBody: reply({}), ...secured },
        get: { operationId: "listPets", ...secured },
      },
      "/pet": { get: { operationId: "getPet", ...secured } },
    },
    components: {
      ...PETS.components,
      schemas: { Pet: { type: "object", properties: { id: { type: "integer" }, name: { type: "string" } } } },
    },
  };
  const { origin, arrivals } = await listen((response, { url, headers }) => {
    const isAllowed = url === "/login" || headers.authorization === "Bearer issued-to-you";
    const body = url === "/login" ? { pass: "issued-to-you" } : { id: 7, name: "Rex", ...extra };
    response.writeHead(isAllowed ? 200 : 401, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  const source = {
    text: JSON.stringify(description),
    server: origin,
    headers: { "X-Tenant": "a" },
    credentials: { bearer: { token: "${call:pass}" } },
  };
  const folder = (...calls: object[]) =>
    projectOf(
      { shop: source },
      [{ name: "in", tool: "logIn", capture: { pass: "/pass" } }, ...calls].map((call) => ({
        source: "shop",
        ...call,
      })),
    );
  return { arrivals, folder, extra };
}

test("calls take their source's settings and earlier values, and are held to what they expect", async () => {
  const { arrivals, folder } = await shop();
  const cwd = folder(
    { name: "get", tool: "getPet", capture: { id: "/id" }, expect: { values: { "/name": "Rex" } } },
    { name: "stranger", tool: "getPet", credentials: {}, headers: { "x-tenant": null }, expectStatus: 401 },
    {
      name: "add",
      tool: "addPet",
      arguments: { body: { mother: "${call:id}" } },
      expect: { values: { "/id": "${call:id}" } },
    },
    { name: "wrong", tool: "getPet", expect: { values: { "/name": "Max" } }, capture: { id: "/id" } },
    { name: "after", tool: "addPet", arguments: { body: "${call:id}" } },
  );
  const { code, json, stdout } = await outshape(["test", "--json"], { cwd });
  expect([code, ...json().results.map(({ failure }) => failure)]).toEqual([
    2,
    ...Array(4),
    'The reply has "Rex" at /name, not "Max".',
    "No earlier call has captured id.",
  ]);
  expect(arrivals.map(({ headers }) => headers["x-tenant"])).toEqual(["a", "a", undefined, "a", "a"]);
  expect(String(arrivals[3].body)).toBe('{"mother":7}');
  expect(json().tools).toContainEqual({
    id: "listPets",
    outcome: "unreached",
    calls: 0,
    reason: "It has no saved call.",
  });
  expect(stdout).not.toContain("issued-to-you");
  const only = await outshape(["test", "--json", "--only", "add"], { cwd });
  expect([only.code, only.json().results.map(({ name }) => name)]).toEqual([0, ["in", "get", "add"]]);
});

test("a source's credentials and headers do not follow a call to another server", async () => {
  const [{ folder }, other] = [await shop(), await petServer()];
  await outshape(["test"], { cwd: folder({ name: "away", tool: "getPet", server: other.origin }) });
  expect(other.arrivals.map(({ headers }) => [headers.authorization, headers["x-tenant"]])).toEqual([
    [undefined, undefined],
  ]);
});

test("a fetched description's headers go to calls at its own origin, and to no server that it names elsewhere", async () => {
  const other = await petServer();
  const own = await listen((response, { url }) =>
    response.end(JSON.stringify({ ...PETS, servers: [{ url: url === "/away.json" ? other.origin : "/" }] })),
  );
  const sourceAt = (name: string) => ({ url: `${own.origin}/${name}.json`, headers: { "X-Api-Key": "${env:KEY}" } });
  const calls = ["home", "away"].map((name) => ({ name, source: name, tool: "putPet", arguments: { id: 1 } }));
  await outshape(["test"], {
    cwd: projectOf({ home: sourceAt("home"), away: sourceAt("away") }, calls),
    env: { KEY: "k" },
  });
  const keysAt = ({ arrivals }) =>
    arrivals.filter(({ method }) => method === "PUT").map(({ headers }) => headers["x-api-key"]);
  expect([keysAt(own), keysAt(other)]).toEqual([["k"], [undefined]]);
});

test("a fault of two calls is one cause, and a baseline lets only that one pass", async () => {
  const { folder, extra } = await shop({ name: null });
  const cwd = folder({ name: "get", tool: "getPet" }, { name: "list", tool: "listPets" });
  const run = (...flags: string[]) => outshape(["test", "--json", "--baseline", "known.json", ...flags], { cwd });
  const first = await outshape(["test", "--json"], { cwd });
  expect([first.code, first.json()]).toMatchObject([1, { failed: 2, findings: [{ toolIds: ["getPet", "listPets"] }] }]);
  expect((await run("--accept")).code).toBe(0);
  expect((await run()).json()).toMatchObject({ passed: 3, findings: [{ known: true }] });
  Object.assign(extra, { id: "7" });
  expect((await run()).code).toBe(1);
  Object.assign(extra, { id: 7, name: "Rex" });
  expect((await run()).json().gone).toHaveLength(1);
});

test("a new fault fails only the calls that show it, and a missed expectation is a cause that no baseline takes", async () => {
  const { origin } = await listen((response, { url }) =>
    response.writeHead(200, { "content-type": "application/json" }).end(url.endsWith("1") ? '{"name":null}' : "[]"),
  );
  const run = async (calls: object[], cwd: string, ...flags: string[]) => {
    writeFileSync(join(cwd, "outshape.json"), JSON.stringify({ version: 1, sources: SOURCES, calls }));
    return outshape(["test", "--baseline", "known.json", ...flags], { cwd });
  };
  const [cwd, old] = [projectOf({}, []), petCall("old", origin)];
  await run([old], cwd, "--accept");
  const { results } = (await run([old, petCall("new", origin, { arguments: { id: 2 } })], cwd, "--json")).json();
  expect(results.map(({ passed }) => passed)).toEqual([true, false]);

  const { code, stdout } = await run([old, petCall("picky", origin, { expectStatus: 201 })], cwd, "--accept");
  expect(code).toBe(1);
  expect(stdout).toMatch(/answered 200, not 201.*--only picky.*1 new fault, and 1 in the baseline/s);
  expect(JSON.parse(readFileSync(join(cwd, "known.json"), "utf8")).causes).toHaveLength(1);
});

test("--strict fails on an undeclared field and on a reply with no schema", async () => {
  const { folder } = await shop({ age: 3 });
  const air = projectOf(SOURCES, [
    { name: "air", source: "weather", tool: "get_air_quality", arguments: { city: "Oslo" } },
  ]);
  for (const [cwd, rule] of [
    [folder({ name: "get", tool: "getPet" }), "undeclared-field"],
    [air, "no-schema"],
  ]) {
    const [lax, strict] = await Promise.all(
      [[], ["--strict"]].map((flags) => outshape(["test", "--json", ...flags], { cwd })),
    );
    expect([lax.code, strict.code]).toEqual([0, 1]);
    expect(strict.json().findings).toContainEqual(expect.objectContaining({ rule, severity: "error" }));
  }
});

test("a call can expect a tool error, and only an HTTP call a status", async () => {
  const failing = { source: "echo", tool: "fail" };
  const cwd = projectOf(SOURCES, [
    { ...failing, name: "expected", expect: { outcome: "tool-error" } },
    { ...failing, name: "unexpected" },
    { name: "missed", source: "echo", tool: "say", expect: { outcome: "tool-error" } },
    { name: "status", source: "weather", tool: "get_weather", expectStatus: 200 },
  ]);
  const { results } = (await outshape(["test", "--json"], { cwd })).json();
  expect(results.map(({ exitCode }) => exitCode)).toEqual([0, 1, 1, 2]);
  expect(results[3].failure).toMatch(/MCP tool cannot have "expectStatus"/);
});

test("a call fails when clients would refuse its tool", async () => {
  const tool = { name: "t", inputSchema: { type: "object" }, outputSchema: { properties: {} } };
  const server = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, method } = JSON.parse(line);
    const result = {
      initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
      "tools/list": { tools: [${JSON.stringify(tool)}] },
      "tools/call": { content: [{ type: "text", text: "{}" }], structuredContent: {} },
    }[method];
    const answer = result ? { result } : { error: { code: -32601, message: "Unknown" } };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
  });`;
  const cwd = projectOf({ s: { command: [process.execPath, "-e", server] } }, [{ name: "c", source: "s", tool: "t" }]);
  const { code, json } = await outshape(["test", "--json"], { cwd });
  expect([code, json().results[0].failure]).toEqual([1, expect.stringMatching(/root of outputSchema/)]);
});

test("a secret in clear is sent, named in a warning, and shown nowhere", async () => {
  const { origin, arrivals } = await petServer();
  const cwd = projectOf({ ...SOURCES, t: { command: ["t", "--token", "in-the-clear"] } }, [
    petCall("a", origin, { credentials: { bearer: { token: "in-the-clear" } } }),
    { name: "b", source: "t", tool: "t" },
  ]);
  for (const flags of [["--only", "a"], ["--dry-run"]]) {
    const { stdout } = await outshape(["test", ...flags], { cwd });
    expect(stdout).toContain("in clear at /calls/0/credentials/bearer/token");
    expect(stdout).not.toContain("in-the-clear");
  }
  expect(arrivals.map(({ headers }) => headers.authorization)).toEqual(["Bearer in-the-clear"]);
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
