import { expect, test } from "vitest";
import { labelsOf } from "./labels.ts";

const file = (path) => ({ kind: "file", path });
const url = (url) => ({ kind: "url", url });
const pasted = { kind: "text", name: "Pasted text" };
const program = (cwd, ...args) => ({ kind: "mcp-stdio", program: { command: "node", args, cwd } });

test.each([
  [[file("/a/api.yaml")], ["Pets"]],
  [
    [file("/a/old.yaml"), file("/a/new.yaml")],
    ["Pets (old.yaml)", "Pets (new.yaml)"],
  ],
  [
    [file("C:\\v1\\spec\\api.yaml"), file("C:\\v2\\spec\\api.yaml")],
    ["Pets (v1)", "Pets (v2)"],
  ],
  [
    [url("https://a.test/api.json"), pasted],
    ["Pets (a.test)", "Pets (Pasted text)"],
  ],
  [
    [url("https://a.test/v1/mcp"), url("https://a.test/v2/mcp")],
    ["Pets (v1)", "Pets (v2)"],
  ],
  [
    [url("https://a.test/mcp?key=one"), url("https://a.test/mcp?key=two")],
    ["Pets (1)", "Pets (2)"],
  ],
  [
    [program("/main"), program("/branch")],
    ["Pets (main)", "Pets (branch)"],
  ],
  [
    [program("/a", "--key=one"), program("/a", "--key=two")],
    ["Pets (1)", "Pets (2)"],
  ],
  [
    [pasted, pasted],
    ["Pets (1)", "Pets (2)"],
  ],
])("%j are called %j", (origins, labels) => {
  const sources = origins.map((origin, id) => ({ id, name: "Pets", origin }));
  expect([...labelsOf(sources).values()]).toEqual(labels);
});
