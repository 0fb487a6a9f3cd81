import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { valueAt } from "../json/pointer.ts";
import type { Json } from "../json/value.ts";
import { findSpans, textPart } from "./spans.ts";
import { judged, printed } from "./testing/judged.ts";

const branch = (kind: string, properties: object) => ({
  type: "object",
  properties: { kind: { const: kind }, ...properties },
  required: ["kind", ...Object.keys(properties)],
});
const PETS = {
  type: "object",
  properties: {
    owner: { type: "string", description: "Who feeds them." },
    pets: {
      type: "array",
      items: {
        oneOf: [
          branch("cat", { lives: { type: "integer" } }),
          branch("dog", { breed: { type: "string" }, age: { type: "integer" } }),
        ],
      },
    },
  },
};
const REPLY = {
  owner: "Ann",
  pets: [
    { kind: "cat", lives: 9 },
    { kind: "dog", age: "3" },
  ],
};
const ROWS = { type: "array", items: { type: "object", properties: { n: { type: "integer" } } } };

describe("the tree", () => {
  it("shows descriptions, branches, faults, and a missing field in its place", () => {
    expect(printed(judged(PETS, REPLY).view)).toEqual([
      "reply",
      '  owner "Ann" // Who feeds them.',
      "  pets 2 items",
      "    0 <cat>",
      '      kind "cat"',
      "      lives 9",
      "    1 <dog>",
      '      kind "dog"',
      "      breed ! missing, expected string",
      '      age "3" ! expected integer',
    ]);
  });

  it("shows faults only, and counts those in a closed row", () => {
    const { view } = judged(PETS, REPLY);
    expect(printed(view, true).map((line) => line.trim().split(" ")[0])).toEqual([
      "reply",
      "pets",
      "1",
      "breed",
      "age",
    ]);
    view.outline(true).setOpen("/pets", false);
    expect(printed(view, true)).toEqual(["reply", "  pets 2 items (2 inside)"]);
  });

  it("keeps every digit, and takes any key", () => {
    const { view } = judged({ additionalProperties: { type: "string" } }, '{"__proto__":9007199254740993,"a/b~":"x"}');
    expect(printed(view)).toEqual([
      "reply",
      "  __proto__ 9007199254740993 ! expected string ! unsafe integer",
      '  a/b~ "x"',
    ]);
  });

  it("shows an MCP result that lacks its structuredContent", () => {
    const message = { jsonrpc: "2.0", id: 1, result: { content: [] } };
    const { view } = judged(PETS, message, { kind: "mcp" }, { kind: "mcp", protocol: "2025-11-25" });
    expect(printed(view)).toEqual(["result", "  content []", "  structuredContent ! missing"]);
    expect(view.focusOnStep({ finding: 0, place: 0 })).toMatchObject({
      pointer: "/structuredContent",
      link: { pointer: "" },
    });
  });

  it("steps to any of 80,000 places without listing the rest", () => {
    const { view } = judged(
      ROWS,
      Array.from({ length: 80_000 }, () => ({ n: "x" })),
    );
    const pointer = view.focusOnStep({ finding: 0, place: 79_999 })?.pointer ?? "";
    for (const faultsOnly of [false, true]) {
      const { index } = view.reveal(faultsOnly, pointer);
      const { rows, total } = view.rows(faultsOnly, index, index + 1);
      expect(rows).toMatchObject([{ pointer: "/79999/n", marks: [{ finding: 0 }] }]);
      expect(total).toBeLessThan(5000);
      expect(printed(view, faultsOnly, 2002, 2003)).toEqual(["  1000 … 1999 (1000 inside)"]);
    }
    expect(view.focusOnValue("/500/n").step).toEqual({ finding: 0, place: 500 });
  });

  it("groups the keys of a very wide object", () => {
    const { view } = judged(
      {},
      Object.fromEntries(Array.from({ length: 200_000 }, (_, index) => [`k${index}`, index])),
    );
    expect([view.rows(false, 0, 0).total, ...printed(view, false, 1200, 1201)]).toEqual([1201, "  k199000 … k199999"]);
  });

  it("reveals a fault 500 deep", () => {
    const { view } = judged({ type: "array", items: { $ref: "#" } }, `${"[".repeat(500)}1${"]".repeat(500)}`);
    expect(view.rows(false, 500, 501).rows).toMatchObject([
      { depth: 500, text: "1", marks: [{ label: "expected array" }] },
    ]);
  });

  it("leads from a schema row to its first fault, or else to its first value", () => {
    const { view } = judged(PETS, REPLY);
    expect(view.focusOnField(["pets", { each: "item" }, "breed"], undefined)).toMatchObject({
      pointer: "/pets/1/breed",
      step: { place: 0 },
    });
    expect(view.focusOnField(["pets", { each: "item" }, "lives"], undefined)).toEqual({ pointer: "/pets/0/lives" });
    expect(view.focusOnValue("/pets/1/kind").link?.places).toEqual(["/properties/pets/items/oneOf/1/properties/kind"]);
  });
});

describe("the exact text", () => {
  const marks = ({ text, view, judgement }: ReturnType<typeof judged>, isSequence = false) =>
    findSpans(text, view, judgement, isSequence).map(({ pointer, start, end }) => [pointer, text.slice(start, end)]);

  it("marks a value, and the object that lacks a field, also inside a message", () => {
    const expected = [
      ["/pets/1/breed", "{"],
      ["/pets/1/age", '"3"'],
    ];
    const result = { content: [], structuredContent: REPLY };
    expect(marks(judged(PETS, REPLY))).toEqual(expected);
    expect(marks(judged(PETS, result, { kind: "mcp" }))).toEqual(expected);
    expect(marks(judged(PETS, { jsonrpc: "2.0", id: 1, result }, { kind: "mcp" }))).toEqual(expected);
  });

  it("marks JSON Lines", () => {
    const lines = judged(ROWS.items, '{"n":1}\n\n{"n":true}\n', { kind: "mtp", mediaType: "application/jsonl" });
    expect(marks(lines, true)).toEqual([["/1/n", "true"]]);
  });

  it("marks just the values at fault, in any JSON", () => {
    const noStrings = {
      type: ["object", "array", "number", "boolean", "null"],
      items: { $ref: "#" },
      additionalProperties: { $ref: "#" },
    };
    const property = fc.property(fc.array(fc.jsonValue()), (value) => {
      const reply = judged(noStrings, JSON.stringify(value, undefined, 1));
      const errors = reply.judgement.faults
        .filter(({ finding }) => finding.severity === "error")
        .flatMap(({ pointers }) => pointers);
      const found = marks(reply).filter(([pointer]) => errors.includes(pointer ?? ""));
      expect(found.toSorted()).toEqual(
        errors.map((pointer) => [pointer, JSON.stringify(valueAt(value as Json, pointer))]).sort(),
      );
    });
    fc.assert(property, { seed: 4 });
  });

  it("is cut into parts that lose nothing and split no character", () => {
    const text = `a${"😀".repeat(30_000)}`;
    const parts = Array.from({ length: textPart(text, [], 0).parts }, (_, part) => textPart(text, [], part).text);
    expect(parts.join("")).toBe(text);
    expect(parts.map((part) => part.isWellFormed())).toEqual([true, true, true]);
  });
});
