import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import type { Finding } from "../../app/core/model.ts";
import { distPath } from "../dist-path.ts";

const outshape = (...args: string[]) =>
  JSON.parse(
    spawnSync(process.execPath, [distPath("server", "outshape.js"), ...args, "--json"], { encoding: "utf8" }).stdout,
  );

const errorsIn = (findings: Finding[]) => findings.filter(({ severity }) => severity === "error");

test.each<[string, string, object, string, string[]?]>([
  ["api", "listBooks", {}, "invalid", ["/books/0/price", "/books/1/price", "/books/1/series", "/books/2/price"]],
  ["api", "getLatestOrder", {}, "invalid", ["/placedAt", "/status"]],
  ["api", "getStock", {}, "invalid"],
  ["api", "getBook", { id: 1 }, "valid"],
  ["api", "getBook", { id: 99 }, "valid"],
  ["api", "getShelves", {}, "valid"],
  ["api", "placeOrder", { body: { lines: [{ bookId: 1, quantity: 2 }] } }, "valid"],
  ["mcp", "get_forecast", {}, "invalid", ["/days/1/high", "/days/2/sky"]],
  ["mcp", "list_alerts", {}, "invalid", ["/alerts/1/levelCm"]],
  ["mcp", "get_station", {}, "invalid", ["/stationId", "/station_id"]],
  ["mcp", "get_sunrise", {}, "invalid"],
  ["mcp", "get_weather", { city: "Oslo" }, "valid"],
  ["mcp", "get_weather", { city: "Atlantis" }, "tool-error"],
  ["mcp", "poll_stations", {}, "valid"],
  ["mcp", "get_air_quality", {}, "unchecked"],
  ["mtp", "list", {}, "invalid", ["/2/tags"]],
  ["mtp", "stats", {}, "invalid", ["/doneShare", "/overdue"]],
  ["mtp", "export", {}, "invalid"],
  ["mtp", "show", {}, "valid"],
  ["mtp", "show", { id: 9 }, "tool-error"],
  ["mtp", "parse", { stdin: "one\ntwo" }, "valid"],
])("demo:%s %s %j is %s", (demo, tool, args, outcome, pointers) => {
  const report = outshape("call", `demo:${demo}`, "--tool", tool, "--args", JSON.stringify(args));
  expect(report.outcome).toBe(outcome);
  if (pointers)
    expect(
      errorsIn(report.findings)
        .flatMap((each) => each.dataPointers)
        .sort(),
    ).toEqual(pointers);
});

test.each(["api", "mcp", "mtp"])("the definitions of demo:%s are right", (demo) => {
  expect(errorsIn(outshape("check", `demo:${demo}`).findings)).toEqual([]);
});
