import { applyPatch } from "diff";
import fc from "fast-check";
import { dump, load } from "js-yaml";
import { describe, expect, it } from "vitest";
import { parseJson } from "../../json/text.ts";
import { parseDocument } from "../../text/document.ts";
import { rewrite } from "./rewrite.ts";
import { unifiedDiff } from "./unified-diff.ts";

function edited(text, change, name = "a.yaml") {
  const value = JSON.parse(JSON.stringify(parseDocument(text.replace("\ufeff", ""), name, () => {})));
  change(value);
  return rewrite(text, name, value).text;
}
const allowNull = (value) => Object.assign(value.a, { nullable: true });

describe("a YAML text", () => {
  it.each([
    [
      "a new key",
      "a:\n  type: x # One.\n\n# Two.\nb: 1\n",
      allowNull,
      "a:\n  type: x # One.\n  nullable: true\n\n# Two.\nb: 1\n",
    ],
    ["a BOM and CRLF", "\ufeffa:\r\n    type: x\r\n", allowNull, "\ufeffa:\r\n    type: x\r\n    nullable: true\r\n"],
    ["flow style", "a: {type: x} # One.\n", allowNull, "a: {type: x, nullable: true} # One.\n"],
    [
      "a block of text",
      "a:\n  d: |\n    # No comment\nb: 1",
      allowNull,
      "a:\n  d: |\n    # No comment\n  nullable: true\nb: 1",
    ],
    ["an empty value", "a:\n  d:\nb: 1\n", allowNull, "a:\n  d:\n  nullable: true\nb: 1\n"],
    ["a new value", "a: x # One.\n", (v) => Object.assign(v, { a: ["x", "null"] }), "a: [x, 'null'] # One.\n"],
    ["an item that goes", "a:\n- x\n- y # One.\n- z\n", (v) => v.a.splice(0, 2), "a:\n# One.\n- z\n"],
    ["the first key of an item", "a:\n  - x: 1\n    y: 2\n", (v) => delete v.a[0].x, "a:\n  - y: 2\n"],
    [
      "a member that moves down",
      "a:\n  allOf:\n    # One.\n    - {x: 1}\n  title: t\n",
      (v) => Object.assign(v, { a: { anyOf: [{ allOf: v.a.allOf }], title: "t" } }),
      "a:\n  anyOf:\n    - allOf:\n        # One.\n        - {x: 1}\n  title: t\n",
    ],
    ["an alias", "b: &s\n  type: x\na: *s\n", allowNull, "b: &s\n  type: x\na:\n  type: x\n  nullable: true\n"],
    [
      "an anchor whose aliases stay",
      "a: &s\n  type: x\nb: *s\nc: *s\n",
      allowNull,
      "a:\n  type: x\n  nullable: true\nb: &s\n  type: x\nc: *s\n",
    ],
    ["an anchor with its aliases", "a: &s [x]\nb: *s\n", (v) => v.a.push(1) + v.b.push(1), "a: &s [x, 1]\nb: *s\n"],
    ["an anchor that goes", "a: &s [x]\nb: *s\n", (v) => delete v.a, "b: [x]\n"],
    ["a merged key", "b: &s {m: 1}\na:\n  <<: *s\n", (v) => v.a.m++, "b: &s {m: 1}\na:\n  <<: *s\n  m: 2\n"],
    [
      "a merged key that goes",
      "b: &s {m: 1, k: 2}\na:\n  <<: *s\n",
      (v) => delete v.a.m,
      "b: &s {m: 1, k: 2}\na:\n  k: 2\n",
    ],
  ])("keeps its form around %s", (_, text, change, expected) => expect(edited(text, change)).toBe(expected));
});

it("keeps the layout of JSON, and every digit", () => {
  expect(edited('{"a":{"x":1}}', allowNull, "a.json")).toBe('{"a":{"x":1,"nullable":true}}');
  expect(edited('{\n\t"a": {}\n}', allowNull, "a.json")).toBe('{\n\t"a": {\n\t\t"nullable": true\n\t}\n}');
  expect(rewrite('{"a": 1.0, "b": 1}', "a.json", parseJson('{"a":1,"b":9007199254740993}')).text).toBe(
    '{"a": 1.0, "b": 9007199254740993}',
  );
});

const word = fc.constantFrom(
  "a",
  "b",
  "c",
  "200",
  "no",
  "a: b",
  "#x",
  "- y",
  "it's",
  "two\nlines\n",
  "",
  "[",
  "é",
  "*z",
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3, depthSize: "large" },
    fc.oneof(word, fc.constantFrom(null, true, 1, -2.5)),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(word, tie("value"), { maxKeys: 3, noNullPrototype: true }),
  ),
}));

/** Changes one place that the steps lead to. */
function changed(old, [step, ...steps], put) {
  const keys = old !== null && typeof old === "object" ? Object.keys(old) : [];
  if (step === undefined || keys.length === 0) return put;
  const copy = Array.isArray(old) ? [...old] : { ...old };
  const key = keys[step % keys.length];
  if (steps.length > 0 || step % 3 === 0) copy[key] = changed(old[key], steps, put);
  else if (step % 3 === 1) copy[Array.isArray(old) ? keys.length : `k${step}`] = put;
  else if (Array.isArray(copy)) copy.splice(Number(key), 1);
  else delete copy[key];
  return copy;
}

it.each([
  ["a.json", (value) => JSON.stringify(value, undefined, 2)],
  ["compact.json", (value) => JSON.stringify(value)],
  ["a.yaml", (value) => dump(value)],
  [
    "commented.yaml",
    (value) => dump(value).replace(/^ *(?:- )*\w: [\w[\]{}]+$|^ *\w:$/gm, (line, at) => `${line} # note ${at}.`),
  ],
  ["flow.yaml", (value) => dump(value, { flowLevel: 2, indent: 4 })],
  ["crlf.yaml", (value) => dump(value, { noArrayIndent: true }).replaceAll("\n", "\r\n")],
])("makes any change to %s, with a diff that applies", (name, print) => {
  const edits = fc.array(fc.tuple(fc.array(fc.nat(8), { minLength: 1, maxLength: 4 }), value), {
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.property(value, value, edits, (a, b, edits) => {
    // YAML writes the repeated value as an anchor and its aliases.
    const before = { a, b, c: [a], d: a };
    const after = edits.reduce((value, [steps, put]) => changed(value, steps, put), before);
    const text = print(before);
    const result = rewrite(text, name, after);
    expect(load(result.text)).toEqual(after);
    if (result.text !== text) expect(applyPatch(text, unifiedDiff(name, text, result.splices))).toBe(result.text);
    for (const note of text.match(/# note \d+\./g) ?? []) expect(result.text).toContain(note);
  });
  fc.assert(property, { seed: 15, numRuns: Number(process.env.OUTSHAPE_FUZZ_RUNS ?? 300) });
});
