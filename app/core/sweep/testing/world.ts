import { load } from "../../sources/testing/load.ts";
import { planSweep } from "../plan.ts";
import { Planner } from "../planner.ts";

export const text = { type: "string" };
export const whole = { type: "integer" };

/** A tool is `{ name, route, needs, takes, returns, reply }`. `reply` gives nothing for arguments that match nothing. */
export function sourceOf(kind, tools) {
  if (kind === "mcp") {
    const listed = tools.map(({ name, route = "GET", needs = {}, takes, returns = { type: "object" } }) => ({
      name,
      inputSchema: { type: "object", properties: { ...needs, ...takes }, required: Object.keys(needs) },
      outputSchema: returns,
      annotations: { readOnlyHint: route.startsWith("GET") },
    }));
    return load({ tools: listed });
  }
  const paths = {};
  for (const { name, route, needs = {}, takes, returns = { type: "object" }, links } of tools) {
    const [method, path] = route.split(" ");
    const parameters = Object.entries({ ...needs, ...takes }).map(([key, schema]) => {
      return { name: key, in: path.includes(`{${key}}`) ? "path" : "query", required: key in needs, schema };
    });
    const responses = { 200: { description: "", content: { "application/json": { schema: returns } }, links } };
    paths[path] = { ...paths[path], [method.toLowerCase()]: { operationId: name, parameters, responses } };
  }
  return load({ openapi: "3.1.0", paths });
}

/** Sweeps the tools in memory, a few calls ahead as the real driver is. */
export async function sweepWorld(kind, tools, choices = {}) {
  const source = await sourceOf(kind, tools);
  const plans = planSweep(source, choices);
  const planner = new Planner(source, plans, choices.seeds);
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const [calls, reached, ahead] = [[], new Set(), []];
  for (;;) {
    while (ahead.length < 4) {
      const next = planner.next();
      if (!next) break;
      ahead.push(next);
    }
    const step = ahead.shift();
    if (!step) break;
    const value = byName.get(step.tool.id).reply?.(step.args);
    calls.push([step.tool.id, step.args]);
    if (value) reached.add(step.tool.id);
    const content = typeof value === "string" ? { text: value } : { value };
    planner.learn(
      step,
      value
        ? { standing: "success", size: JSON.stringify(value).length, ...content }
        : { standing: "refused", size: 0 },
    );
  }
  const unreached = plans.filter(({ id, role }) => role === "call" && !reached.has(id)).map(({ id }) => id);
  const argumentsOf = (name) => calls.filter(([id]) => id === name).map(([, args]) => args);
  return { calls, unreached, planner, plans, argumentsOf };
}
