import { expect, test } from "vitest";
import { mappingOf } from "./mappings.ts";

const mappings = [{ tools: { a: [] } }, { tools: { a: ["First"] } }, { tools: { a: ["Second"] } }];

test.each([
  [{ id: "a", kind: "mcp", hasSchema: false }, ["First"]],
  [{ id: "a", kind: "mcp", hasSchema: true }, undefined],
  [{ id: "a", kind: "mtp", hasSchema: false }, undefined],
  [{ id: "constructor", kind: "mcp", hasSchema: false }, undefined],
])("%j is held to %j", (tool, targets) => expect(mappingOf(mappings, tool)?.targets).toEqual(targets));
