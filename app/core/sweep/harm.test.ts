import { expect, test } from "vitest";
import { planSweep } from "./plan.ts";
import { sourceOf, text } from "./testing/world.ts";

const planOf = async (kind, tool, choices = {}) => planSweep(await sourceOf(kind, [tool]), choices)[0];

test.each([
  ["logout", "GET /session/logout", /acts/],
  ["endSession", "GET /log-out", /acts/],
  ["deleteListItem", "GET /list/item", /acts/],
  ["getJobsIdStart", "GET /jobs/{id}/start", /acts/],
  ["jobsGet", "GET /jobs/{id}:cancel", /acts/],
  ["connectPod", "GET /pods/{id}/exec", /acts/],
  ["listPods", "GET /watch/pods", /never end/],
  ["getRunner", "GET /runners/registration-token", /credentials/],
  ["showApiKey", "GET /me", /credentials/],
  ["addPet", "POST /pets", /POST/],
])("skips %s at %s", async (name, route, reason) => {
  const plan = await planOf("http", { name, route, needs: route.includes("{id}") ? { id: text } : {} });
  expect([plan.role, plan.reason]).toEqual(["skip", expect.stringMatching(reason)]);
});

test.each([
  ["listAttachments", "GET /attachments"],
  ["getWorkflowRun", "GET /runs/{id}"],
  ["pullIsMerged", "GET /pulls/{id}/merge"],
  ["notifyGetList", "GET /notifications"],
  ["listWatchers", "GET /subscribers"],
  ["probe", "HEAD /files"],
])("calls %s at %s", async (name, route) => {
  expect((await planOf("http", { name, route, needs: route.includes("{id}") ? { id: text } : {} })).role).toBe("call");
});

test.each([
  ["get_thing", "POST", /readOnlyHint/],
  ["run_query", "GET", /acts/],
  ["cache.flush", "GET", /acts/],
  ["tail-logs", "GET", /never end/],
  ["get_access_token", "GET", /credentials/],
])("skips the MCP tool %s unless it is allowed", async (name, route, reason) => {
  expect((await planOf("mcp", { name, route })).reason).toMatch(reason);
  expect((await planOf("mcp", { name, route })).role).toBe("skip");
  expect((await planOf("mcp", { name, route }, { allow: ["*"] })).role).toBe("call");
  expect((await planOf("mcp", { name, route }, { allow: ["*"], skip: [name] })).role).toBe("skip");
});

test.each([
  ["url", text],
  ["imageUrls", { type: "array", items: text }],
  ["host_name", text],
  ["page", { ...text, format: "uri" }],
  ["source", { ...text, description: "The URL to read." }],
  ["api_key", text],
  ["action", { enum: ["delete", "restart"] }],
])("leaves %s to the user, even for an allowed tool", async (name, schema) => {
  const tool = { name: "get_page", needs: { [name]: schema } };
  expect(await planOf("mcp", tool, { allow: ["*"] })).toMatchObject({ role: "skip", missing: [name] });
  expect((await planOf("mcp", tool, { values: [[name, "x"]] })).role).toBe("call");
});
