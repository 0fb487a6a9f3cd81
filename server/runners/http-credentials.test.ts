import { describe, expect, test } from "vitest";
import type { Credential } from "../../app/core/call/model.ts";
import { runCall } from "./run.ts";
import { type Arrival, arrivalOf, listen, openApi, prepare, runContext } from "./testing/wire.ts";

const securitySchemes = {
  header: { type: "apiKey", in: "header", name: "X-Key" },
  query: { type: "apiKey", in: "query", name: "key" },
  cookie: { type: "apiKey", in: "cookie", name: "sid" },
  basic: { type: "http", scheme: "basic" },
  bearer: { type: "http", scheme: "bearer" },
  named: { type: "http", scheme: "Token" },
  digest: { type: "http", scheme: "digest" },
  mutual: { type: "mutualTLS" },
  oauth: { type: "oauth2", flows: { clientCredentials: { tokenUrl: "/token", scopes: {} } } },
};
const secured = (...security: object[]) => openApi("/x", { security }, { components: { securitySchemes } });
const basic = (text: string) => `Basic ${Buffer.from(text).toString("base64")}`;

const SCHEMES: [string, Credential, Partial<Arrival>][] = [
  ["header", { token: "k3y" }, { headers: { "x-key": "k3y" } }],
  ["query", { token: "k3y&" }, { url: "/x?key=k3y%26" }],
  ["cookie", { token: "k3y=" }, { headers: { cookie: "sid=k3y=" } }],
  ["basic", { username: "zoë", password: "k3y:" }, { headers: { authorization: basic("zoë:k3y:") } }],
  ["bearer", { token: "k3y" }, { headers: { authorization: "Bearer k3y" } }],
  ["bearer", { token: "Bearer k3y" }, { headers: { authorization: "Bearer k3y" } }],
  ["named", { token: "k3y" }, { headers: { authorization: "Token k3y" } }],
  ["named", { token: "token k3y" }, { headers: { authorization: "Token k3y" } }],
  ["oauth", { token: "k3y" }, { headers: { authorization: "Bearer k3y" } }],
];

test.each([
  ["digest", /"digest" authorization answers a challenge/],
  ["mutual", /mutualTLS needs a client certificate/],
])("%s is refused by its name", async (scheme, words) => {
  const credentials = { [scheme]: { token: "me:k3y" } };
  await expect(arrivalOf(secured({ [scheme]: [] }), {}, {}, { credentials })).rejects.toThrow(words);
});

test.each(SCHEMES)("%s sends %j", async (scheme, credential, expected) => {
  expect(await arrivalOf(secured({ [scheme]: [] }), {}, {}, { credentials: { [scheme]: credential } })).toMatchObject(
    expected,
  );
});

test.each(SCHEMES)("%s shows nothing of %j, short as it is", async (scheme, credential) => {
  const bound = { "https://a.test": { credentials: { [scheme]: credential } } };
  const { shown } = await prepare(secured({ [scheme]: [] }), {}, { server: "https://a.test", bound });
  expect(JSON.stringify(shown)).toMatch(/\*{8}/);
  expect(JSON.stringify(shown)).not.toContain("k3y");
});

test("only the first alternative that is met in full is sent", async () => {
  const credentials = { header: { token: "h" }, query: { token: "q" }, bearer: { token: "b" } };
  const description = secured({ header: [], cookie: [] }, { query: [], bearer: [] }, { header: [] });
  const { url, headers } = await arrivalOf(description, {}, {}, { credentials });
  expect([url, headers.authorization, headers["x-key"]]).toEqual(["/x?key=q", "Bearer b", undefined]);
});

test("an open operation gets no credentials, and a secured one asks for them", async () => {
  const { headers } = await arrivalOf(secured(), {}, {}, { credentials: { bearer: { token: "b" } } });
  expect(headers.authorization).toBeUndefined();
  const warningsOf = async (description: object) =>
    (await prepare(description, {}, { server: "https://a.test" })).warnings;
  expect(await warningsOf(secured({ basic: [] }, { bearer: [] }))).toEqual([
    "This operation asks for credentials: basic or bearer.",
  ]);
  expect(await warningsOf(secured({ basic: [] }, {}))).toEqual([]);
});

test("the user's headers replace those that were built, and add to the cookies", async () => {
  const headers: [string, string][] = [
    ["accept", "text/csv"],
    ["Authorization", "Mine"],
    ["Cookie", "a=1"],
  ];
  const credentials = { basic: { username: "u" }, cookie: { token: "2" } };
  const arrival = await arrivalOf(secured({ basic: [], cookie: [] }), {}, {}, { headers, credentials });
  expect(arrival.headers).toMatchObject({ accept: "text/csv", authorization: "Mine", cookie: "sid=2; a=1" });
});

test("what was entered for one origin is not sent to another", async () => {
  const [first, second] = [await listen(), await listen()];
  const bound = {
    [first.origin]: { credentials: { bearer: { token: "t" } }, headers: [["X-Tenant", "a"] as [string, string]] },
  };
  await runCall((await prepare(secured({ bearer: [] }), {}, { server: second.origin, bound })).call, runContext());
  expect(Object.keys(second.arrivals[0]?.headers ?? {}).sort()).toEqual([
    "accept",
    "connection",
    "content-length",
    "host",
    "user-agent",
  ]);
});

test.each([301, 302, 303, 307, 308])("a %i is shown, not followed", async (status) => {
  const elsewhere = await listen();
  const { origin } = await listen((response) => response.writeHead(status, { location: elsewhere.origin }).end());
  const { head } = await runCall((await prepare(secured(), {}, { server: origin })).call, runContext());
  expect(head).toMatchObject({ status, findings: [{ rule: "redirect-not-followed" }] });
  expect(elsewhere.arrivals).toEqual([]);
});

describe("client credentials", () => {
  async function callWith(answer: (arrival: Arrival) => [status: number, body: object, headers?: object], times = 1) {
    const { origin, arrivals } = await listen((response, arrival) => {
      const [status, body, headers] = arrival.url === "/token" ? answer(arrival) : [200, {}];
      response.writeHead(status, { ...headers }).end(JSON.stringify(body));
    });
    const credentials = { oauth: { clientId: "app", clientSecret: "s3cret", tokenUrl: "/token" } };
    const { call } = await prepare(
      secured({ oauth: ["read", "write"] }),
      {},
      { server: origin, bound: { [origin]: { credentials } } },
    );
    const secrets: string[] = [];
    const heads = [];
    while (heads.length < times)
      heads.push((await runCall(call, runContext({ onSecret: (each) => secrets.push(each) }))).head);
    return {
      arrivals: arrivals.map(({ url, headers, body }) => [url, headers.authorization, body.toString()]),
      secrets,
      heads,
    };
  }

  test("are exchanged once for a token, which becomes a secret", async () => {
    const { arrivals, secrets } = await callWith(() => [200, { access_token: "granted", expires_in: 3600 }], 2);
    expect(arrivals).toEqual([
      ["/token", basic("app:s3cret"), "grant_type=client_credentials&scope=read%20write"],
      ["/x", "Bearer granted", ""],
      ["/x", "Bearer granted", ""],
    ]);
    expect(secrets).toContain("granted");
  });

  test("go in the body when the header is refused", async () => {
    const { arrivals } = await callWith(({ body }) =>
      body.includes("client_secret=s3cret") ? [200, { access_token: "t" }] : [401, {}],
    );
    expect(arrivals.at(-1)).toEqual(["/x", "Bearer t", ""]);
  });

  test("that are refused stop the call, in the server's words", async () => {
    const { heads, arrivals } = await callWith(() => [403, { error: "invalid_scope" }]);
    expect(heads[0]).toMatchObject({
      kind: "failed",
      findings: [{ message: expect.stringContaining("403 (invalid_scope)") }],
    });
    expect(arrivals).toHaveLength(1);
  });

  test("do not follow a redirect", async () => {
    const elsewhere = await listen();
    const { heads } = await callWith(() => [307, {}, { location: elsewhere.origin }]);
    expect([heads[0]?.kind, elsewhere.arrivals]).toEqual(["failed", []]);
  });
});
