// Plants secrets and plain values wherever a call and its reply can hold one, and drives each way out of memory.
import fc from "fast-check";
import { expect, test } from "vitest";
import { curlCommand } from "../call/curl.ts";
import type { Bound, CallSettings } from "../call/model.ts";
import { prepareCall } from "../call/prepare.ts";
import { shellCommand } from "../call/shell.ts";
import { maskExchange } from "../evidence/mask.ts";
import { exchangeLine } from "../evidence/recording-lines.ts";
import { fitText } from "../fit/testing/fitting.ts";
import { emptyProject, formatProject } from "../project/file.ts";
import { saveCall } from "../project/save-call.ts";
import { saveSource } from "../project/save-source.ts";
import { bugReport } from "../reply/bug-report.ts";
import { junitOfReport } from "../report/junit.ts";
import { markdownReport } from "../report/markdown.ts";
import { Reporter } from "../report/reporter.ts";
import { load } from "../sources/testing/load.ts";
import { contractFor } from "../verdict/contract.ts";
import { judgeReply } from "../verdict/judge.ts";
import type { ReplyHead } from "../verdict/model.ts";
import type { SourceOrigin } from "../wire/origin.ts";
import { secretsOf, withoutSecrets } from "../wire/origin-secrets.ts";
import { bindingOf } from "./bound.ts";
import { Masker } from "./masker.ts";
import { createTagger, leaksIn, lossesIn, MARKS, plants, spellings, tails } from "./testing/planting.ts";

const OPTIONS = { formats: "assert" } as const;
const SERVER = "https://shop.test";
const string = { type: "string" };
const json = (schema) => ({ content: { "application/json": { schema } } });

function http(tag, tail, sent, returned) {
  const [key, bearer, cookie, query, lang, tenant] = [..."SSSSPP"].map((kind) => tag(kind));
  const password = tag("S", tail);
  const parameters = [
    { name: "key", in: "query", schema: string },
    { name: "sid", in: "cookie", schema: string },
    { name: "Idempotency-Key", in: "header", schema: string },
  ];
  const post = { operationId: "op", parameters, security: [{ key: [], basic: [] }], requestBody: json(sent.schema) };
  const bound: Bound = {
    credentials: { key: { token: `${key} ` }, basic: { username: "me", password } },
    headers: [
      ["X-Auth-Token", `Bearer ${bearer}`],
      ["X-Tenant", tenant],
    ],
  };
  return {
    description: {
      openapi: "3.1.0",
      servers: [{ url: SERVER }],
      paths: { "/x": { post: { ...post, responses: { 200: json(returned.schema) } } } },
      components: {
        securitySchemes: {
          key: { type: "apiKey", in: "header", name: "X-Shop" },
          basic: { type: "http", scheme: "basic" },
        },
      },
    },
    args: { key: query, sid: cookie, "Idempotency-Key": lang, body: sent.value },
    settings: { bound: { [SERVER]: bound } },
    secrets: [key, bearer, cookie, query, password, ...sent.secrets],
    plain: [lang, ...sent.plain],
    reply: (value, echo, issued): [ReplyHead, string] => {
      const headers: [string, string][] = [
        ["Content-Type", "application/json"],
        ["Set-Cookie", `session=${issued}; Path=/`],
        ["Location", `/next?from=${encodeURIComponent(echo)}`],
      ];
      return [{ kind: "http", status: 200, statusText: "OK", headers }, JSON.stringify(value)];
    },
  };
}

function mcp(_tag, _tail, sent, returned) {
  return {
    description: {
      protocolVersion: "2025-11-25",
      tools: [{ name: "op", inputSchema: sent.schema, outputSchema: returned.schema }],
    },
    args: sent.value,
    settings: {},
    secrets: sent.secrets,
    plain: sent.plain,
    reply: (value): [ReplyHead, string] => {
      const result = { content: [{ type: "text", text: JSON.stringify(value) }], structuredContent: value };
      return [{ kind: "mcp", protocol: "2025-11-25" }, JSON.stringify({ jsonrpc: "2.0", id: 1, result })];
    },
  };
}

function mtp(tag, tail, sent, returned) {
  const [token, variable, flag, cursor] = [..."SSSP"].map((kind) => tag(kind, tail));
  const program = { command: "notes", args: [] };
  const args = ["--api-token", "--page-token"].map((name) => ({ name, type: "string" }));
  const piped = (schema) => ({ contentType: "application/json", schema });
  return {
    description: {
      specVersion: "2026-02-07",
      name: "notes",
      auth: { envVar: "NOTES" },
      commands: [{ name: "op", args, stdin: piped(sent.schema), stdout: piped(returned.schema) }],
    },
    args: { "--api-token": flag, "--page-token": cursor, stdin: sent.value },
    settings: { program, bound: { [bindingOf(program)]: { token, env: [["SHOP_KEY", variable]] } } },
    secrets: [token, variable, flag, ...sent.secrets],
    plain: [cursor, ...sent.plain],
    reply: (value, echo): [ReplyHead, string] => [
      { kind: "mtp", exitCode: 0, stderr: `saw ${echo}` },
      JSON.stringify(value),
    ],
  };
}

test.each([http, mcp, mtp])(
  "no secret of an $name call leaves memory, and each plain value does",
  async (kind) => {
    const property = fc.asyncProperty(
      plants,
      plants,
      spellings,
      tails,
      async (plantSent, plantReturned, spell, tail) => {
        const tag = createTagger();
        const returned = plantReturned(tag);
        const call = kind(tag, tail, plantSent(tag), returned);
        const source = await load(call.description);
        const tool = source.catalog.tools[0];
        const argumentsText = JSON.stringify(call.args);
        const settings = { ...call.settings, marks: MARKS } as CallSettings;
        const prepared = prepareCall(source, tool, argumentsText, settings);
        const { shown, shownArguments } = prepared;

        // A provider's token is planted with its prefix, and would be echoed so.
        const echoes = [...call.secrets, ...returned.secrets]
          .filter((secret) => !JSON.stringify([call.args, returned.value]).includes(`ghp_${secret.slice(0, 6)}`))
          .map(spell);
        const issued = tag("S");
        const [head, text] = call.reply({ echoes, ...(returned.value as object) }, echoes[0] ?? "", issued);
        const body = new TextEncoder().encode(text);
        const contract = contractFor(source, { tool: tool.id }, head);
        const judgement = judgeReply(contract, head, text, OPTIONS);
        const masker = () => new Masker(prepared.call.secrets, MARKS);

        const stored = masker().reply({ head, body }, contract);
        const storedText = new TextDecoder().decode(stored.body);
        const reporter = new Reporter(source, { masker: masker() });
        reporter.add({ toolId: tool.id, head, judgement, size: body.length, argumentsText: shownArguments });
        const saving = {
          project: emptyProject(),
          folders: { folder: "/", cwd: "/" },
          values: {},
          secrets: [],
          plainVariables: [],
        };
        saveCall(saving, { origin: { kind: "file", path: "/a.json" } }, source, {
          name: "a",
          tool,
          argumentsText,
          settings,
        });
        const context = {
          source: "",
          subject: "op",
          argumentsText: shownArguments,
          secrets: prepared.call.secrets,
          marks: MARKS,
        };
        const doors = {
          request: JSON.stringify({ ...prepared, call: undefined }),
          command:
            shown.kind === "http"
              ? curlCommand(shown, "posix")
              : shown.kind === "mtp"
                ? shellCommand(shown.program, "posix")
                : "",
          store: JSON.stringify(stored.head) + storedText,
          verdict: JSON.stringify(masker().verdict(judgement, { head, body }, contract)),
          recording: exchangeLine(maskExchange(masker(), { time: 0, head, body, argumentsText }, source, tool)),
          bugReport: bugReport({ contract, head, text, verdict: judgement }, context),
          report: JSON.stringify(reporter.report()),
          junit: junitOfReport("", reporter.report()),
          markdown: markdownReport("", reporter.report()),
          project: formatProject(saving.project),
        };
        for (const [door, output] of Object.entries(doors)) {
          expect(leaksIn(output, [...call.secrets, ...returned.secrets, issued]), `${door}: ${output}`).toEqual([]);
        }
        for (const output of [shownArguments, doors.project]) expect(lossesIn(output, call.plain)).toEqual([]);
        expect(lossesIn(storedText, returned.plain)).toEqual([]);
        // The search itself finds what was not masked.
        expect(leaksIn(text, returned.secrets)).toEqual(returned.secrets);
        if (judgement.outcome === "valid")
          expect(judgeReply(contract, stored.head, storedText, OPTIONS).outcome).toBe("valid");
      },
    );
    await fc.assert(property, { seed: 12, numRuns: 60 });
  },
  60_000,
);

/** These are secrets only as free text, which a field with a list of values is not. */
const FREE_TEXT = ["answer", "credentials"];

/** Each field is held to a list of values that lacks its own, which invites `fit` to add it. */
const listing = (value) =>
  typeof value !== "object"
    ? { enum: ["none"] }
    : Array.isArray(value)
      ? { prefixItems: value.map(listing) }
      : {
          properties: Object.fromEntries(
            Object.entries(value).map(([key, each]) => [key, FREE_TEXT.includes(key) ? {} : listing(each)]),
          ),
        };

test.each([http, mcp, mtp])(
  "nor does one enter the changes that fit an $name source",
  async (kind) => {
    const property = fc.asyncProperty(
      plants,
      plants,
      spellings,
      fc.boolean(),
      async (plantSent, plant, spell, isListed) => {
        const tag = createTagger();
        const [returned, echoed, plain] = [plant(tag), tag("S"), tag("P")];
        const value = { echo: spell(echoed), plain, planted: returned.value };
        const planted = isListed ? { allOf: [returned.schema, listing(returned.value)] } : returned.schema;
        const schema = { type: "object", properties: { echo: listing(""), plain: listing(""), planted } };
        const call = kind(tag, "", plantSent(tag), { schema });
        const [head, text] = call.reply(value, "", tag("S"));
        const exchange = { head, body: new TextEncoder().encode(text) };
        const masker = new Masker([echoed], MARKS);
        const fit = await fitText(JSON.stringify(call.description), [{ tool: { id: "op" }, exchange }], { masker });
        const diffs = fit.changes.map((_, id) => fit.excerpt(id, true));
        const output = JSON.stringify([fit.changes, fit.proof, fit.files(), fit.schemas(), diffs]);
        expect(leaksIn(output, [echoed, ...returned.secrets]), output).toEqual([]);
        expect(fit.copy().text).toContain(plain);
      },
    );
    await fc.assert(property, { seed: 12, numRuns: 20 });
  },
  60_000,
);

test("nor does one that a server was started with, in its origin or its snapshot", () => {
  const property = fc.property(tails, spellings, (tail, spell) => {
    const tag = createTagger();
    const [variable, flag, input, password, folder] = [..."SSSSP"].map((kind) => tag(kind, tail));
    const env = { SHOP_KEY: variable, DB: `postgres://u:${encodeURIComponent(password)}@db`, DIR: `/srv/${folder}` };
    const program = { command: "node", args: [`/srv/${folder}`, "--token", flag, input], env };
    const origin = { kind: "mcp-stdio" as const, program, secrets: [input] };
    const secrets = [variable, flag, input, password];
    const list = JSON.stringify({ tools: [{ name: "op", description: secrets.map(spell).join(" ") }] });
    const stored = JSON.stringify(withoutSecrets(origin));
    expect(leaksIn(stored + new Masker(secretsOf(origin)).schema(list), secrets)).toEqual([]);
    expect(lossesIn(stored, [`/srv/${folder}`])).toEqual([]);
  });
  fc.assert(property, { seed: 12 });
});

test.each([
  { kind: "mcp-stdio", program: { command: "node", args: ["s.mjs", "a+b", "--word=a+b", "ha+bit"] } },
  { kind: "mcp-http", url: "https://a.test/a+b/ha+bit?word=a+b&n=1", headers: { "X-Word": "a+b" } },
])("nor a short password that was entered for an imported $kind server", (server) => {
  const origin = { ...server, secrets: ["a+b"] } as SourceOrigin;
  const saving = {
    project: emptyProject(),
    folders: { folder: "/", cwd: "/" },
    values: {},
    secrets: [],
    plainVariables: [],
  };
  saveSource(saving, { origin });
  for (const output of [JSON.stringify(withoutSecrets(origin)), formatProject(saving.project)])
    expect(output.match(/\w*a\+b\w*/g)).toEqual(["ha+bit"]);
  expect(Object.values(saving.values)).toEqual(["a+b"]);
});
