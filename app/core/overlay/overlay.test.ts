import { expect, it } from "vitest";
import { actionsFor, jsonPathOf } from "./actions.ts";
import { Overlays } from "./apply.ts";

const overlayOf = (actions, overlay = "1.1.0") =>
  new Overlays([{ name: "o.json", text: JSON.stringify({ overlay, actions }) }]);
const BEFORE = { a: { x: 1, list: [1] }, b: [{ n: 1 }, { n: 2 }, { n: 1 }] };

it.each([
  [
    "merges objects, and joins lists",
    [{ target: "$.a", update: { x: 2, y: 3, list: [2] } }],
    { a: { x: 2, y: 3, list: [1, 2] } },
  ],
  [
    "appends to a list",
    [
      { target: "$.a.list", update: 2 },
      { target: "$.a.list", update: [3] },
    ],
    { a: { x: 1, list: [1, 2, 3] } },
  ],
  ["replaces plain values", [{ target: "$.b[*].n", update: null }], { b: [{ n: null }, { n: null }, { n: null }] }],
  ["removes every match", [{ target: "$.b[?@.n == 1]", remove: true, update: {} }], { b: [{ n: 2 }] }],
  [
    "removes a node once, however often it is selected",
    [{ target: "$.b[0,0]", remove: true }],
    { b: [{ n: 2 }, { n: 1 }] },
  ],
  [
    "copies",
    [
      { target: "$.a", copy: "$.b[1]" },
      { target: "$.b", remove: true },
    ],
    { a: { x: 1, list: [1], n: 2 }, b: undefined },
  ],
])("an overlay %s", (_, actions, changed) => {
  const value = structuredClone(BEFORE);
  expect(overlayOf(actions).apply(value, "")).toEqual({ ...BEFORE, ...changed });
  expect(value).toEqual(BEFORE);
});

it("changes only its target among YAML's aliases, and keeps __proto__ a key", () => {
  const shared = { x: 1 };
  const update = JSON.parse('{"__proto__":{"y":1}}');
  expect(JSON.stringify(overlayOf([{ target: "$.a", update }]).apply({ a: shared, b: shared }, ""))).toBe(
    '{"a":{"x":1,"__proto__":{"y":1}},"b":{"x":1}}',
  );
});

it("says which targets are gone", () => {
  const overlays = overlayOf([
    { target: "$.a", update: {} },
    { target: "$.c", remove: true },
  ]);
  overlays.apply(BEFORE, "");
  expect(overlays.findings()).toMatchObject([
    { message: "o.json: the target of action 2 is gone, so it changed nothing: $.c" },
  ]);
});

it.each([
  [[{ target: "a.b", remove: true }], "action 1 (a.b): This is no RFC 9535 JSONPath"],
  [[{ target: "$.a", update: { x: [] } }], '"x" is a plain value, and cannot be updated with a list'],
  [[{ target: "$.a", copy: "$.b[*]" }], "must select one value, and selects 3"],
  [[{ target: "$", remove: true }], "cannot be removed"],
  [[{ remove: true }], 'Action 1 has no "target"'],
  [[{ target: "$.a", remove: "yes" }], '"remove" must be a boolean'],
])("refuses %j", (actions, words) => expect(() => overlayOf(actions).apply(BEFORE, "")).toThrow(words));

it.each(["a b", "it's", 'say "x"', "back\\slash'", "line\nbreak", "200", "é😀"])(
  "writes actions for the key %j",
  (key) => {
    const [before, after] = [
      { required: [key, "z"], [key]: 1 },
      { required: ["z"], [key]: [1] },
    ];
    const root = { [key]: [{ name: key, before }] };
    const actions = actionsFor(jsonPathOf(root, [key, 0, "before"]), before, after);
    expect(overlayOf(actions).apply(root, "")).toEqual({ [key]: [{ name: key, before: after }] });
  },
);
