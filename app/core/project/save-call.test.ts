// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a project file names variables this way
import { describe, expect, test } from "vitest";
import type { Bound, CallSettings } from "../call/model.ts";
import type { Tool } from "../model.ts";
import { bindingOf } from "../secrets/bound.ts";
import { loadSource } from "../sources/load.ts";
import type { SourceOrigin } from "../wire/origin.ts";
import { emptyProject, formatProject, parseProject } from "./file.ts";
import { saveCall } from "./save-call.ts";
import { type Saving, saveSource } from "./save-source.ts";
import { wholeCall } from "./settings.ts";

const API = {
  openapi: "3.1.0",
  info: { title: "Pets", version: "1" },
  servers: [{ url: "https://{stage}.test/v1", variables: { stage: { default: "live" } } }],
  paths: { "/login": { post: { operationId: "login", security: [{ bearer: [] }], responses: {} } } },
  components: { securitySchemes: { bearer: { type: "http", scheme: "bearer" } } },
};
const MTP = { specVersion: "2026-02-07", name: "notes", auth: { envVar: "NOTES_TOKEN" }, commands: [{ name: "list" }] };
const FILE: SourceOrigin = { kind: "file", path: "/repo/api/pets.yaml" };

const saving = (more: Partial<Saving> = {}): Saving => ({
  project: emptyProject(),
  folders: { folder: "/repo", cwd: "/repo" },
  values: {},
  secrets: [],
  plainVariables: [],
  ...more,
});

/** What the file holds once it is written and read again. */
const written = ({ project }: Saving) => parseProject(formatProject(project));

async function save(into: Saving, name: string, args: object, settings: CallSettings, description: object = API) {
  const source = await loadSource({ name: "a.json", text: JSON.stringify(description) });
  const tool = source.catalog.tools[0] as Tool;
  saveCall(into, { origin: FILE }, source, { name, tool, argumentsText: JSON.stringify(args), settings });
  return written(into).calls.find((call) => call.name === name);
}

const at = (stage: string, bound: Bound): CallSettings => ({
  variables: { stage },
  bound: { [`https://${stage}.test`]: bound },
});
const token = (value: string): Bound => ({ credentials: { bearer: { token: value } } });

test("the first call gives its source the server, and each secret becomes a variable", async () => {
  const into = saving({ secrets: ["t0ken-t0ken"] });
  const body = { password: "pw", note: "is t0ken-t0ken", literal: "${env:HOME}" };
  const headers: Bound["headers"] = [
    ["X-Api-Key", "k"],
    ["X-Tenant", "a"],
  ];
  expect(await save(into, "in", { body }, at("live", { ...token("t0ken-t0ken"), headers }))).toEqual({
    name: "in",
    source: "pets",
    tool: "login",
    arguments: { body: { password: "${env:PETS_PASSWORD}", note: "is ${env:PETS_BEARER}", literal: "$${env:HOME}" } },
  });
  expect(written(into).sources.pets).toEqual({
    file: "api/pets.yaml",
    server: "https://live.test/v1",
    credentials: { bearer: { token: "${env:PETS_BEARER}" } },
    headers: { "X-Api-Key": "${env:PETS_X_API_KEY}", "X-Tenant": "a" },
  });
  expect(into.values).toEqual({ PETS_BEARER: "t0ken-t0ken", PETS_PASSWORD: "pw", PETS_X_API_KEY: "k" });
});

test("a variable is shared for one server, and never with another, also when its value is forgotten", async () => {
  const into = saving();
  const variableOf = async (name: string, stage: string, value: string) =>
    wholeCall(await save({ ...into, values: {} }, name, {}, at(stage, token(value))), into.project.sources.pets)
      .credentials?.bearer?.token;
  expect(await variableOf("a", "live", "one")).toBe("${env:PETS_BEARER}");
  expect(await variableOf("b", "live", "one")).toBe("${env:PETS_BEARER}");
  expect(await variableOf("c", "test", "two")).toBe("${env:PETS_BEARER_2}");
});

test("a call of the same name is replaced in its place", async () => {
  const into = saving();
  for (const [name, body] of [
    ["a", 1],
    ["b", 2],
    ["a", 3],
  ] as const)
    await save(into, name, { body }, {});
  expect(written(into).calls.map((call) => [call.name, call.arguments?.body])).toEqual([
    ["a", 3],
    ["b", 2],
  ]);
});

test("a later call says only how it differs from its source", async () => {
  const into = saving();
  await save(into, "a", {}, at("live", { ...token("one"), headers: [["X-Tenant", "a"]] }));
  const head = { source: "pets", tool: "login" };
  expect(await save(into, "b", {}, at("live", { ...token("one"), headers: [["X-Tenant", "a"]] }))).toEqual({
    ...head,
    name: "b",
  });
  expect(await save(into, "c", {}, at("live", {}))).toEqual({
    ...head,
    name: "c",
    credentials: {},
    headers: { "X-Tenant": null },
  });
  const elsewhere = await save(into, "d", {}, at("test", {}));
  expect(wholeCall(elsewhere, into.project.sources.pets)).toEqual({
    ...head,
    name: "d",
    server: "https://test.test/v1",
  });
});

describe("saving over a call", () => {
  const OLD = {
    name: "in",
    source: "pets",
    tool: "POST /login",
    arguments: { body: { user: "ann", password: "${env:MY_PASSWORD}", team: "${call:team}", zone: "${env:ZONE}" } },
    variables: { stage: "test" },
    credentials: { bearer: { token: "${env:MY_TOKEN}" } },
    headers: { "X-Api-Key": "${env:MY_KEY}" },
    timeoutMs: 5,
    expectStatus: 401,
    expect: { values: { "/a": 1 } },
    capture: { id: "/id" },
  };
  const holding = (more = {}) =>
    saving({ project: { version: 1, sources: { pets: { file: "api/pets.yaml" } }, calls: [OLD] }, ...more });
  const renamed = { ...OLD, arguments: { body: { ...OLD.arguments.body, user: "bob" } } };

  test("after a reload, when no secret is known, changes the one argument", async () => {
    const into = holding();
    await save(into, "in", { body: { user: "bob" } }, at("test", {}));
    expect(formatProject(into.project)).toBe(formatProject({ ...holding().project, calls: [renamed] }));
  });

  test("keeps the references whose values the playground holds", async () => {
    const into = holding({
      values: { MY_PASSWORD: "pw", MY_TOKEN: "t", MY_KEY: "k", ZONE: "eu" },
      captured: { team: 4 },
    });
    const settings = at("test", { ...token("t"), headers: [["X-Api-Key", "k"]] });
    expect(await save(into, "in", { body: { user: "bob", password: "pw", team: 4, zone: "eu" } }, settings)).toEqual(
      renamed,
    );
    const changed = await save(into, "in", { body: { user: "bob", team: 5, zone: "eu" } }, at("test", token("t")));
    expect([changed.arguments, changed.headers]).toEqual([
      { body: { user: "bob", team: 5, zone: "${env:ZONE}" } },
      undefined,
    ]);
  });

  test("takes a secret that is entered again for the value of its variable", async () => {
    const into = holding();
    expect(await save(into, "in", { body: { user: "bob", password: "pw" } }, at("test", token("t")))).toEqual(renamed);
    expect(into.values).toMatchObject({ MY_PASSWORD: "pw", MY_TOKEN: "t" });
  });

  test("sends no old credential to a new server", async () => {
    const { server, credentials, headers } = await save(holding(), "in", {}, at("live", {}));
    expect([server, credentials, headers]).toEqual(["https://live.test/v1", undefined, undefined]);
  });
});

test("a mask is not saved", async () => {
  await expect(save(saving(), "a", { body: { password: "********" } }, {})).rejects.toThrow("/arguments/body/password");
});

test("two servers that differ only in their variables are two sources, also once the values are forgotten", () => {
  const into = saving();
  const server = (label: string, isTwin?: boolean): SourceOrigin => ({
    kind: "mcp-stdio",
    program: { command: "db", args: [], env: { DB: label } },
    label,
    isTwin,
  });
  const origins = [server("test", true), server("live"), server("test", true), server("live")];
  expect(origins.map((origin) => saveSource({ ...into, values: {} }, { origin }))).toEqual([
    "test",
    "live",
    "test",
    "live",
  ]);
  expect(Object.values(written(into).sources).map(({ env }) => env)).toEqual([
    { DB: "${env:DB}" },
    { DB: "${env:DB_2}" },
  ]);
});

test("an MTP description is saved with the program that was named for it", async () => {
  const into = saving({ plainVariables: ["MODE"] });
  const program = { command: "./notes", args: [], cwd: "/repo/bin" };
  const bound = {
    [bindingOf(program)]: {
      token: "t",
      env: [
        ["MODE", "dry"],
        ["KEY", "k"],
      ],
    } as Bound,
  };
  const call = await save(into, "a", {}, { program, bound, argv: ["--password=p"] }, MTP);
  expect(call).toMatchObject({
    token: "${env:NOTES_TOKEN}",
    env: { MODE: "dry", KEY: "${env:KEY}" },
    argv: ["--password=${env:PETS_PASSWORD}"],
  });
  expect(written(into).sources.pets).toEqual({ file: "api/pets.yaml", command: ["./notes"], cwd: "bin", mtp: true });
});

test.each<[SourceOrigin, object]>([
  [
    { kind: "mcp-stdio", program: { command: "node", args: ["db.js", "--token", "a"], env: { DB_URL: "b" } } },
    { db: { command: ["node", "db.js", "--token", "${env:DB_TOKEN}"], env: { DB_URL: "${env:DB_URL}" } } },
  ],
  [
    { kind: "mcp-http", url: "https://m.test/mcp?key=a", headers: { Authorization: "Bearer b" } },
    {
      "m-test": {
        url: "https://m.test/mcp?key=${env:M_TEST_KEY}",
        mcp: true,
        headers: { Authorization: "Bearer ${env:M_TEST_AUTHORIZATION}" },
      },
    },
  ],
  [{ kind: "url", url: "http://127.0.0.1:1", demo: "api" }, { "api-demo": { demo: "api" } }],
])("%j is saved once, without its secrets", (origin, sources) => {
  const into = saving();
  saveSource(into, { origin });
  saveSource({ ...into, values: {} }, { origin });
  expect(written(into).sources).toEqual(sources);
});

test("two pasted texts of one name stay apart", () => {
  const into = saving();
  const keys = ["one", "two", "one"].map((text) => saveSource(into, { origin: { kind: "text", name: "Pets" }, text }));
  expect(keys).toEqual(["pets", "pets-2", "pets"]);
});
