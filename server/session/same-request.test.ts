// biome-ignore-all lint/suspicious/noTemplateCurlyInString: text that looks like a reference must stay text
// A run, its resend and its saved call put the same request on the wire. The page's real state meets the real runners.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { parseProject } from "../../app/core/project/file.ts";
import { bindingOf } from "../../app/core/secrets/bound.ts";
import { sourceIdOf } from "../../app/core/wire/identity.ts";
import { FakeProxy } from "../../app/state/testing/fake-proxy.ts";
import { eventually, openTab } from "../../app/state/testing/tab.ts";
import { folderWith } from "../cli/testing/calling.ts";
import { readProject, writeProject } from "../project-file.ts";
import { runCall } from "../runners/run.ts";
import { listen, PNG, runContext, script } from "../runners/testing/wire.ts";
import { open } from "./open.ts";
import { SavedRun } from "./saved-calls.ts";
import { SavedSources } from "./saved-sources.ts";

const FORM = "application/x-www-form-urlencoded";
const body = {
  schema: { type: "object", properties: { ids: { type: "array", items: { type: "integer", writeOnly: true } } } },
};
const API = {
  openapi: "3.1.0",
  info: { title: "Wire", version: "1" },
  paths: {
    "/things/{id}": {
      post: {
        operationId: "send",
        security: [{ bearer: [] }, { basic: [] }, { key: [] }, {}],
        parameters: [
          { name: "id", in: "path", required: true },
          { name: "q", in: "query" },
          { name: "api_token", in: "query" },
        ],
        requestBody: { content: { "application/json": body, [FORM]: body, "image/png": {} } },
        responses: { 200: { description: "" } },
      },
    },
  },
  components: {
    securitySchemes: {
      bearer: { type: "http", scheme: "bearer" },
      basic: { type: "http", scheme: "basic" },
      key: { type: "apiKey", in: "query", name: "key" },
    },
  },
};
const MTP = {
  specVersion: "2026-02-07",
  name: "echo",
  auth: { envVar: "ECHO_TOKEN" },
  commands: [
    {
      name: "send",
      args: [
        { name: "word", type: "string" },
        { name: "--password", type: "string" },
      ],
    },
  ],
};

const MCP = { protocolVersion: "2025-11-25", tools: [{ name: "send", inputSchema: body.schema }] };

/** It tells `origin` the very text of each call's parameters, and its own variable. */
const mcpServer = (origin: string) =>
  script(`require("readline").createInterface({ input: process.stdin }).on("line", async (line) => {
    const { id, method, params } = JSON.parse(line);
    const body = JSON.stringify([params?.name, params?.arguments, process.env.DB_PASSWORD]);
    if (method === "tools/call") await fetch("${origin}", { method: "POST", body });
    const all = { ...${JSON.stringify(MCP)}, capabilities: { tools: {} }, serverInfo: { name: "wire", version: "1" }, content: [] };
    const answer = /^(initialize|tools)/.test(method) ? { result: all } : { error: { code: -32601, message: "No" } };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
  })`);

const text = fc.oneof(
  fc.stringMatching(/^[a-z]{1,4}[ &%+"\\$é]?[a-z]$/),
  fc.constantFrom("${env:HOME}", "$${call:id}", "42"),
);
const secret = fc.stringMatching(/^s3cr3t[A-Z]{6}[+/=$]?[0-9]$/);
const sometimes = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const rows = (fields) => sometimes(fields).map(Object.entries);
const word = fc.stringMatching(/^[a-z]{1,6}$/);

const fields = sometimes({
  note: text,
  count: fc.integer(),
  on: fc.boolean(),
  ids: fc.array(fc.nat(), { maxLength: 2 }),
  password: fc.oneof(secret, fc.integer({ min: 10_000_000, max: 99_999_999 })),
});
const httpRequest = fc
  .record({
    path: fc.constantFrom("", "/v2"),
    mediaType: fc.constantFrom(undefined, FORM, "image/png"),
    accept: fc.constantFrom(undefined, "text/csv"),
    id: word,
    query: sometimes({ q: text, api_token: secret }),
    fields,
    headers: rows({ "X-Tenant": word, "X-Api-Key": secret, "Idempotency-Key": word }),
    repeated: fc.array(fc.oneof(fc.tuple(fc.constant("X-Tag"), word), fc.tuple(fc.constant("X-Token"), secret))),
    credentials: fc.oneof(
      fc.constant({}),
      secret.map((token) => ({ bearer: { token } })),
      secret.map((token) => ({ key: { token } })),
      fc.tuple(word, secret).map(([username, password]) => ({ basic: { username, password } })),
    ),
  })
  .map(({ id, query, fields, headers, repeated, credentials, ...choices }) => ({
    ...choices,
    args: { id, ...query, body: choices.mediaType === "image/png" ? { $file: "rex.png" } : fields },
    bound: { headers: [...headers, ...repeated.sort()], credentials },
  }));
const mtpRequest = fc.record({
  args: sometimes({ word: text, "--password": secret }),
  argv: fc.option(fc.array(text, { maxLength: 2 }), { nil: undefined }),
  bound: sometimes({ env: rows({ MODE: word, DB_PASSWORD: secret }), token: secret }),
});
const mcpRequest = fc.record({ args: fields, bound: fc.constant({}) });

async function withActions(tab) {
  await tab.startLazyStores();
  const modules = await Promise.all([
    import("../../app/state/runs/history-actions.ts"),
    import("../../app/state/runs/attachments.ts"),
    import("../../app/state/project/saved-calls.ts"),
    import("../../app/state/project/project.ts"),
    import("../../app/state/view/notices.ts"),
  ]);
  return Object.assign(tab, ...modules);
}

async function holdServer(proxy: FakeProxy, listener: string, cwd: string) {
  const origin = { kind: "mcp-stdio", program: { ...mcpServer(listener), cwd, env: { DB_PASSWORD: "s3cr3t-of-db" } } };
  const session = await open(origin, { env: process.env });
  onTestFinished(session.close);
  const id = sourceIdOf(origin);
  const content = { revision: "1", name: "wire", hasFiles: false, refusedHosts: [] };
  proxy.sources.push({ id, origin, state: "open", content });
  proxy.routes.set("GET /sources/*/text", () => MCP);
  return { id, call: (call) => session.call(session.catalog.tools[0], call, { formats: "assert" }) };
}

/** A tab on one source, whose proxy really makes each call, and what reached the other end. */
async function setUp(description) {
  const folder = folderWith({ "rex.png": PNG });
  const { origin, arrivals } = await listen((response, arrival) => {
    // Node joins the rows of one header.
    Object.assign(arrival, { rows: response.req.headersDistinct });
    response.setHeader("content-type", "application/json").end("{}");
  });
  const program = {
    ...script(
      `fetch("${origin}", { method: "POST", body: JSON.stringify([process.argv, ...["MODE", "DB_PASSWORD", "ECHO_TOKEN"].map((name) => process.env[name])]) })`,
    ),
    cwd: folder,
  };
  const proxy = new FakeProxy();
  const live = description === MCP ? await holdServer(proxy, origin, folder) : undefined;
  const begin = proxy.routes.get("POST /runs/*");
  proxy.routes.set("POST /runs/*", async (request, id) => {
    const file = (await request.clone().formData()).get("file");
    await begin(request, id);
    const { call } = proxy.runs.get(id);
    const files = async () => new Uint8Array(await file.arrayBuffer());
    await (live ? live.call(call) : runCall(call, runContext({ env: process.env, files })));
    proxy.reply(id, "{}");
  });
  proxy.routes.set("GET /project", () => readProject(folder));
  proxy.routes.set("PUT /project", (request) =>
    request.json().then(({ text, revision }) => writeProject(folder, text, revision)),
  );
  proxy.routes.set(
    "GET /project/attachment",
    (request) => new Response(readFileSync(join(folder, new URL(request.url).searchParams.get("name")))),
  );
  const world = { tab: await withActions(await openTab(proxy)), folder, arrivals };
  const sourceId = live?.id ?? (await world.tab.openText("wire.json", JSON.stringify(description)));
  await eventually(() => expect(world.tab.findSource(sourceId)?.status).toBe("ready"));

  function enter({ path = "", mediaType, accept, argv, bound }) {
    const { tab } = world;
    tab.chooseForSource(sourceId, description === API ? { server: origin + path } : { program });
    tab.chooseForTool(sourceId, "send", { mediaType, accept, argv });
    tab.enterFor(description === API ? origin : bindingOf(program), () => bound);
    tab.attachFile(new File([PNG], "rex.png", { lastModified: 1 }));
  }
  async function run(request) {
    enter(request);
    const call = { sourceId, toolId: "send", argumentsText: JSON.stringify(request.args) };
    await world.tab.startRun(call);
    return { call, entry: world.tab.useHistory.getState().entries[0] };
  }
  async function restart() {
    await world.tab.saveNow();
    world.tab = await withActions(await world.tab.reload());
    await eventually(() => expect(world.tab.findSource(sourceId)?.status).toBe("ready"));
  }
  const notices = () => world.tab.useNotices.getState().notices;
  return Object.assign(world, { sourceId, enter, run, restart, notices });
}

test.each([
  ["an HTTP call", API, httpRequest, 30],
  ["an MTP call", MTP, mtpRequest, 4],
  ["an MCP call", MCP, mcpRequest, 8],
])(
  "%s is the same when it is resent, saved, and opened again",
  { timeout: 120_000 },
  async (_, description, requests, numRuns) => {
    const { tab, folder, arrivals, sourceId, enter, run } = await setUp(description);
    const property = fc.asyncProperty(
      requests,
      requests,
      fc.constantFrom("a", "b", "c"),
      async (request, other, name) => {
        arrivals.length = 0;
        const { call, entry } = await run(request);
        await tab.saveCall({ ...call, name });

        enter(other);
        await tab.resendRun(entry);

        const written = readFileSync(join(folder, "outshape.json"), "utf8");
        const project = parseProject(written);
        const sources = new SavedSources(project, folder, {
          env: { ...process.env, ...tab.useProject.getState().values },
        });
        await new SavedRun(sources, { formats: "assert" }).run(project.calls.filter((each) => each.name === name));
        await sources.closeAll();

        await tab.openCall({ name, source: project.calls[0].source });
        await tab.startRun({ ...call, argumentsText: tab.useDrafts.getState().texts[tab.toolKey(sourceId, "send")] });

        const sent = arrivals.map((each) => ({ ...each, body: each.body.toString("latin1") }));
        expect(sent).toEqual(Array(4).fill(sent[0]));
        expect(written + (await new Blob([...tab.proxy.records.values()]).text())).not.toContain("s3cr3t");
      },
    );
    await fc.assert(property, { seed: 12, numRuns, endOnFailure: true });
  },
);

const SIGNED_IN = {
  args: { id: "a", body: { $file: "rex.png" } },
  mediaType: "image/png",
  bound: {
    credentials: { basic: { username: "ann", password: "s3cr3t-of-ann" } },
    headers: [
      ["X-Tenant", "a"],
      ["X-Api-Key", "s3cr3t-key"],
    ],
  },
};

test("after a restart, Resend sends nothing until each secret and file is given, and then the same request", async () => {
  const world = await setUp(API);
  const { entry } = await world.run(SIGNED_IN);
  await world.restart();
  const resend = () => world.tab.resendRun(world.tab.entryById(entry.id));
  await resend();
  expect(world.notices().at(-1).message).toMatch(
    /Not sent.*credentials for basic, the header X-Api-Key and the file "rex.png"/,
  );

  world.enter({
    bound: { ...SIGNED_IN.bound, credentials: { basic: { username: "bob", password: "s3cr3t-of-bob" } } },
  });
  await resend();
  expect(world.arrivals).toHaveLength(1);

  world.enter({
    path: "/v2",
    bound: {
      ...SIGNED_IN.bound,
      headers: [
        ["X-Api-Key", "s3cr3t-key"],
        ["X-Tenant", "b"],
      ],
    },
  });
  await resend();
  expect(world.arrivals).toEqual([world.arrivals[0], world.arrivals[0]]);
});

test("after a restart, a program is not run again without its variables", async () => {
  const world = await setUp(MTP);
  const request = { args: {}, bound: { env: [["MODE", "dry"]] } };
  const { entry } = await world.run(request);
  await world.restart();
  await world.tab.resendRun(world.tab.entryById(entry.id));
  expect([world.arrivals.length, world.notices().at(-1).message]).toEqual([
    1,
    expect.stringContaining("the variable MODE"),
  ]);
  world.enter(request);
  await world.tab.resendRun(world.tab.entryById(entry.id));
  expect(world.arrivals).toEqual([world.arrivals[0], world.arrivals[0]]);
});

test("Compare lists the URL, each header and a changed secret, and shows no secret", async () => {
  const { tab, run } = await setUp(API);
  const request = (tenant, token, more) => ({
    args: { id: "a", body: {} },
    bound: { headers: [["X-Tenant", tenant]], credentials: { bearer: { token } } },
    ...more,
  });
  const [a, b] = [
    await run(request("a", "s3cr3t-one")),
    await run(request("b", "s3cr3t-two", { path: "/v2", mediaType: FORM })),
  ];
  const compared = await tab.compareEntries(a.entry, b.entry);
  expect(compared.request.list.map(({ at }) => at)).toEqual([
    "/url",
    "/headers/content-type",
    "/headers/x-tenant",
    "/headers/authorization",
  ]);
  expect([compared.arguments.count, JSON.stringify(compared).includes("s3cr3t")]).toEqual([0, false]);
});

test("opening a saved call, saving over one and deleting a run can each be undone", async () => {
  const { tab, folder, sourceId, enter, run, notices } = await setUp(API);
  const { call, entry } = await run(SIGNED_IN);
  await tab.saveCall({ ...call, name: "a" });
  const saved = readFileSync(join(folder, "outshape.json"), "utf8");
  enter({ path: "/v2", bound: { headers: [["X-Mine", "1"]] } });
  tab.setDraft(sourceId, "send", '{"id":"mine"}');
  const playground = () => [tab.settingsFor(sourceId, "send"), tab.useDrafts.getState().texts];
  const mine = playground();

  await (await tab.saveCall({ ...call, argumentsText: '{"id":"mine"}', name: "a" }))();
  expect(readFileSync(join(folder, "outshape.json"), "utf8")).toBe(saved);

  await tab.openCall({ name: "a", source: "wire" });
  expect(playground()).not.toEqual(mine);
  notices().at(-1).action.run();
  expect(playground()).toEqual(mine);

  await tab.deleteRun(entry);
  expect([tab.entryById(entry.id), await tab.replyOf(entry)]).toEqual([undefined, undefined]);
  await notices().at(-1).action.run();
  expect(await tab.replyOf(tab.entryById(entry.id))).toMatchObject({ verdict: { outcome: entry.end.outcome } });
});

test("clearing can be undone, in memory and in the store, and keeps what was done since", async () => {
  const { tab, sourceId, run, arrivals } = await setUp(API);
  const { clearEdits, changeEdit } = await import("../../app/state/judge/edits.ts");
  const { setMark } = await import("../../app/state/runs/marks.ts");
  const { entry } = await run(SIGNED_IN);
  setMark(sourceId, "q", "secret");
  tab.setDraft(sourceId, "send", '{"id":"mine"}');
  changeEdit(`${sourceId} tool send`, { content: '{"pasted":1}' });
  const names = ["runs", "drafts", "pasted", "settings", "destinations", "marks"];
  const stored = () => Promise.all(names.map((name) => tab.proxy.stored(name)));
  await eventually(async () => expect(await stored()).not.toContainEqual({}));
  const state = async () => [await stored(), tab.settingsFor(sourceId, "send"), tab.useDrafts.getState().texts];
  const before = await state();

  const clear = () => Promise.all([tab.clearHistory(), tab.clearDrafts(), clearEdits(), tab.clearSettings()]);
  const undo = async (taken) => (await Promise.all(taken.map((putBack) => putBack()))) && tab.saveNow();
  const taken = await clear();
  expect(await stored()).toEqual(names.map(() => ({})));
  await undo(taken);
  expect(await state()).toEqual(before);
  expect(await tab.replyOf(tab.entryById(entry.id))).toBeDefined();
  await tab.resendRun(tab.entryById(entry.id));
  expect(arrivals).toEqual([arrivals[0], arrivals[0]]);

  const again = await clear();
  tab.setDraft(sourceId, "send", '{"id":"newer"}');
  await eventually(async () => expect(await tab.proxy.stored("drafts")).not.toEqual({}));
  await undo(again);
  for (const drafts of [tab.useDrafts.getState().texts, await tab.proxy.stored("drafts")])
    expect(Object.values(drafts)).toEqual(['{"id":"newer"}']);
});

test.each([
  ["other.png", /There is no such file/],
  ["rex.png", /another file than the one you chose/],
])("a call is not saved while the project's folder lacks the chosen %s", async (name, words) => {
  const { tab, sourceId } = await setUp(API);
  const argumentsText = JSON.stringify({ id: "a", body: tab.attachFile(new File(["other bytes"], name)) });
  await expect(tab.saveCall({ sourceId, toolId: "send", argumentsText, name: "a" })).rejects.toThrow(words);
});
