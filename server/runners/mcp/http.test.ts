import { describe, expect, it, onTestFinished, vi } from "vitest";
import { type Handler, mcpHandler, sendJson, serve } from "../testing/network.ts";
import { connectMcp } from "./connect.ts";
import { Monitors } from "./monitors.ts";
import { noteProbe } from "./probe-victims.ts";
import { connect, rulesOf, saidIn } from "./testing/servers.ts";

const at = (origin: string) => ({ kind: "mcp-http", url: `${origin}/mcp` }) as const;
const methodOf = (body: string) => (body ? JSON.parse(body).method : undefined);

it("reaches a port that browsers and fetch refuse", async () => {
  const onPort = (port: number) => serve(mcpHandler(), { port });
  const { origin } = await onPort(6000).catch(() => onPort(6566).catch(() => onPort(10_080)));
  expect(saidIn(await (await connect(at(origin))).call("op", "{}"))).toBe("done");
});

it("waits through a silence that is longer than a connection is kept idle", async () => {
  const { origin } = await serve((body, request, response) =>
    setTimeout(mcpHandler(), methodOf(body) === "tools/call" ? 1500 : 0, body, request, response),
  );
  expect(saidIn(await (await connect(at(origin))).call("op", "{}"))).toBe("done");
});

it.each([
  [421, "Invalid Host header"],
  [403, '{"error":{"message":"Invalid Host header: example.test"}}'],
])("names a Host that is refused with %i", async (status, words) => {
  const { origin } = await serve((_, __, response) => response.writeHead(status).end(words));
  await expect(connectMcp(at(origin))).rejects.toThrow(/DNS rebinding.*allowed hosts/);
});

it("notes a notification that is not answered with 202", async () => {
  const { origin } = await serve((body, request, response) =>
    methodOf(body)?.startsWith("notifications/") ? sendJson(response, null) : mcpHandler()(body, request, response),
  );
  expect((await connect(at(origin))).findings()).toMatchObject([{ rule: "notification-status", severity: "warning" }]);
});

describe("a server that an unknown method breaks for good", () => {
  async function fragile() {
    const state = { broken: false, upgraded: false, probes: 0 };
    const handle: Handler = (body, request, response) => {
      if (state.broken) return response.writeHead(500).end("Internal Server Error");
      if (methodOf(body) === "server/discover") state.probes += 1;
      if (state.upgraded) return mcpHandler()(body, request, response);
      if (methodOf(body) !== "server/discover") return mcpHandler("2025-03-26")(body, request, response);
      state.broken = true;
      return response.writeHead(200, { "content-type": "text/event-stream" }).end();
    };
    const target = at((await serve(handle)).origin);
    onTestFinished(() => noteProbe(target.url, false));
    await expect(connectMcp(target)).rejects.toThrow(/HTTP 500.*\n.*server\/discover broke it.*1\.9\.4/);
    return { state, target };
  }

  it("is named, and not sent the probe again", async () => {
    const { state, target } = await fragile();
    state.broken = false;
    expect([(await connect(target)).protocol, state.probes]).toEqual(["2025-03-26", 1]);
  });

  it("is probed again once it has been upgraded", async () => {
    const { state, target } = await fragile();
    Object.assign(state, { broken: false, upgraded: true });
    expect([(await connect(target)).protocol, state.probes]).toEqual(["2025-11-25", 2]);
  });
});

it("tells the page when a stateless server stops, and when it is back", async () => {
  const { origin, port, stop } = await serve(mcpHandler());
  const monitors = new Monitors(() => {}, "http://127.0.0.1:1");
  const connection = await monitors.connect("s", at(origin), {});
  onTestFinished(() => connection.close().finally(() => monitors.forget("s")));
  const state = () => monitors.of("s").state;
  stop();
  await vi.waitFor(() => expect(state().phase).toBe("unreachable"), 10_000);
  expect(rulesOf(await connection.call("op", "{}"))).toEqual(["connection-refused"]);
  await serve(mcpHandler(), { port });
  expect(saidIn(await connection.call("op", "{}"))).toBe("done");
  expect(state()).toMatchObject({ phase: "connected", findings: [] });
});
