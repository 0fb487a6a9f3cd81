import { expect, it } from "vitest";
import type { Json } from "../json/value.ts";
import type { ReplyHead } from "../verdict/model.ts";
import { bugReport } from "./bug-report.ts";
import { judged } from "./testing/judged.ts";

const SCHEMA = { type: "object", additionalProperties: { type: "integer" } };
const SECRET = `sk-${"0123456789abcdef".repeat(8)}`;

function reportOf(reply: Json, head?: ReplyHead, subject = "get_tide") {
  const run = judged(SCHEMA, reply, {}, head);
  return bugReport(
    { ...run, verdict: run.judgement },
    { source: "Tides 1.0", subject, argumentsText: '{"port":"Quay"}', secrets: [SECRET] },
  );
}

it("holds the verdict, each finding with its place, the arguments, the reply and the schema", () => {
  const report = reportOf({ metres: "3" });
  expect(report.match(/^#+ .*/gm)).toEqual([
    "## get_tide: invalid",
    "### Findings",
    "### Arguments",
    "### Reply",
    "### Schema",
  ]);
  expect(report).toContain("  - At: /metres\n");
  expect(report).toContain('```json\n{"metres":"3"}\n```');
});

it("masks a secret that is echoed, quoted in part, cut by the length limit, or set as a cookie", () => {
  const head: ReplyHead = {
    kind: "http",
    status: 200,
    statusText: "OK",
    headers: [["Set-Cookie", "id=cookie-value-1; Path=/"]],
  };
  const report = reportOf({ echo: SECRET, cookie: "cookie-value-1", long: "x".repeat(11_810) + SECRET }, head);
  expect(report).not.toMatch(/sk-0|cookie-value/);
  expect(report).toContain("Set-Cookie: ********");
});

it("keeps a server's text from becoming Markdown", () => {
  const report = reportOf({ "![x](https://example.com/x.png)": "```\n# heading" }, undefined, "<img>\n# @someone");
  expect(report).toContain("## \\<img\\> # `@someone`: invalid");
  expect(report).toContain("!\\[x\\]");
  expect(report).toContain("````json\n");
});
