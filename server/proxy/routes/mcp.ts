import { Hono } from "hono";
import { parseJson } from "../../../app/core/json/text.ts";
import { asObject } from "../../../app/core/json/value.ts";
import type { Answer } from "../../../app/core/mcp/model.ts";
import { Problem } from "../../../app/core/problem.ts";
import type { Monitors } from "../../runners/mcp/monitors.ts";

const configs = () => import("../../runners/mcp/config.ts");

const bytesResponse = (bytes: Uint8Array) =>
  new Response(bytes as Uint8Array<ArrayBuffer>, { headers: { "content-type": "application/octet-stream" } });

export function mcpRoutes({ monitors }: { monitors: Monitors }): Hono {
  return new Hono()
    .get("/mcp/servers", (context) => context.json(monitors.states()))
    .get("/mcp/configs", async (context) => context.json(await (await configs()).findConfigs()))
    .post("/mcp/configs", async (context) =>
      context.json(await (await configs()).givenConfig(await context.req.text(), context.req.query("folder"))),
    )
    .get("/mcp/servers/:source/traffic", (context) => {
      const { search = "", show } = context.req.query();
      const { traffic } = monitors.of(context.req.param("source"));
      return context.json(traffic.view({ search, show: show === "messages" || show === "logs" ? show : "all" }));
    })
    .get("/mcp/servers/:source/traffic/:number", ({ req }) => {
      const bytes = monitors.of(req.param("source")).traffic.bytesOf(Number(req.param("number")));
      if (!bytes) throw new Problem("This entry has made way for newer ones.");
      return bytesResponse(bytes);
    })
    .delete("/mcp/servers/:source/traffic", (context) => {
      monitors.of(context.req.param("source")).clearTraffic();
      return context.body(null, 204);
    })
    .post("/mcp/servers/:source/answers/:question", async (context) => {
      const { source, question } = context.req.param();
      monitors.of(source).answer(question, answerIn(await context.req.text()));
      return context.body(null, 204);
    })
    .delete("/mcp/servers/:source/sign-in", (context) => {
      monitors.of(context.req.param("source")).signOut();
      return context.body(null, 204);
    })
    .get("/mcp/servers/:source/lists/:name{resources|resourceTemplates|prompts}", async (context) => {
      const name = context.req.param("name") as "resources" | "resourceTemplates" | "prompts";
      return context.text(await monitors.of(context.req.param("source")).connection.list(name));
    })
    .post("/mcp/servers/:source/read/:what", async ({ req }) => {
      const method = req.param("what") === "prompt" ? "prompts/get" : "resources/read";
      const params = asObject(parseJson(await req.text()));
      const { head, body } = await monitors
        .of(req.param("source"))
        .connection.read(method, params, { signal: req.raw.signal });
      if (head.kind === "failed") throw new Problem(head.findings?.[0]?.message ?? "No reply came.");
      return bytesResponse(body);
    });
}

function answerIn(text: string): Answer {
  const { action, contentText } = asObject(parseJson(text));
  if (action !== "accept" && action !== "decline" && action !== "cancel") throw new Problem("This is no answer.");
  if (typeof contentText !== "string") return { action };
  // Bad JSON is refused here, while the question is still open.
  parseJson(contentText);
  return { action, contentText };
}
