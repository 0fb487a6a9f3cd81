// The kinds of mismatch that people report of servers in each language.
import { expect, test } from "vitest";
import { object, returning } from "../../sources/testing/load.ts";
import { errorsOf, judge, judgeAgainst, toolWith } from "../testing/judge.ts";

const text = { type: "string" };
const integer = { type: "integer" };
const as = (format) => ({ ...text, format });
const list = (items) => ({ type: "array", items });
const closed = (schema) => ({ ...schema, additionalProperties: false });
const record = object({ id: integer, name: text });
const hintsOf = (judgement) => errorsOf(judgement).map(({ hint }) => hint);

test.each([
  [{ type: "object", additionalProperties: text }, null, /nil map/],
  [integer, "1h30m0s", /duration as text/],
  [as("duration"), 5400000000000, /nanoseconds/],
  [as("duration"), "1h30m0s", /as Go/],
  [as("duration"), "01:30:00", /TimeSpan/],
  [{ type: "number" }, { secs: 1, nanos: 2 }, /duration's/],
  [list({ ...integer, maximum: 255 }), "123e4567-e89b-12d3-a456-426614174000", /UUID.*list of bytes/],
  [list(as("byte")), "aGVsbG8=", /base64/],
  [as("byte"), [104, 105], /list of numbers/],
  [{ type: "object" }, "12.50", /decimal/],
  [object({ epochSecond: integer }), 1772359200.12, /writes a number/],
  [as("date-time"), { date: "2026-03-01 10:00:00", timezone_type: 3 }, /PHP/],
  [as("date-time"), [2026, 60, 10, 0, 0, 0, 0, 0, 0], /Rust/],
  [as("time"), [9, 30], /time as a list/],
  [as("date-time"), "2026-03-01T10:00:00+01:00[Europe/Paris]", /ZonedDateTime/],
  [as("date-time"), "2026-03-01 10:00:00.12 +0000 UTC", /printed for people/],
  [as("date-time"), "0000-00-00 00:00:00", /MySQL/],
  [as("ipv4"), "10.0.0.0/8", /range/],
  [text, { empty: false, present: true }, /Optional/],
  [integer, { low: 1, high: 0 }, /two halves/],
  [list(text), { $id: "1", $values: [] }, /IgnoreCycles/],
  [{ type: "object" }, "User[id=1]", /prints it/],
  [{ type: "object" }, "{'a': 1}", /prints it/],
  [{ ...integer, enum: [0, 1] }, "Active", /enum's name/],
  [{ enum: ["Read", "Write"] }, "Read, Write", /flags/],
  [{ enum: ["open"] }, "", /never set/],
  [{ ...text, enum: ["A", "B"] }, { B: { x: 1 } }, /variant/],
  [{ ...list(text), enum: ["a"] }, ["a"], /into "items"/],
  [record, [1, "a"], /tuple/],
  [record, 7, /its key alone/],
  [
    record,
    [
      { id: 1, name: "a" },
      { id: 2, name: "b" },
    ],
    /Each item/,
  ],
  [list(record), { a: { id: 1, name: "a" } }, /values of a map/],
  [closed(object({ Base: closed(record), n: integer })), { id: 1, name: "a", n: 1 }, /embedded/],
  [object({ isActive: { type: "boolean" } }), { active: true }, /drops the "is"/],
  [closed({}), { $type: "dog" }, /serializer/],
  [record, { result: '{"id":1,"name":"a"}' }, /encoded twice/],
  [record, { content: [{ type: "text", text: "" }] }, /whole MCP result/],
  [list({ ...integer, maximum: 255 }), [{ a: 1 }], /RawMessage/],
  [record, [{ error: "none" }, 404], /Flask/],
  [list(record), ["... 40 more items truncated"], /size limit/],
  [record, { truncated: true }, /size limit/],
  [object({ total: integer, items: list(text) }), { total: 0 }, /leave empty/],
  [as("email"), "[REDACTED]", /redacted/],
  [{ additionalProperties: { type: "object" } }, { x: 1 }, /may be anything/],
  [{ maximum: 1 }, 1.0000000000000002, /Floating-point/],
  [{ maximum: 0.1 }, Math.fround(0.1), /Floating-point/],
  [{ pattern: "/^[a-z]+$/" }, "abc", /slashes/],
  [{ pattern: "^[a-z]+$" }, "abc\n", /White space/],
])("%j with %j", async (a, value, hint) => {
  expect(hintsOf(await judgeAgainst(object({ a }), { a: value }))).toEqual([expect.stringMatching(hint)]);
});

test.each([
  [{ enum: ["active", "deleted"] }, "inactive"],
  [{ enum: ["level1", "level2"] }, "level3"],
  [object({ created_at: text }), { created_by: "a" }],
  [object({ min_price: text }), { max_price: "a" }],
  [list({ properties: { id: integer } }), { count: 0, next: "a" }],
  [record, "word"],
  [{ minimum: 0, maximum: 1 }, 1.5],
  [{ minimum: 0 }, -7],
  [{ pattern: "^[a-z]+$" }, "a1"],
])("%j with %j shows no cause", async (a, value) => {
  expect(hintsOf(await judgeAgainst(object({ a }), { a: value }))).toEqual([undefined]);
});

test.each([
  [201, "application/json", "{}", /succeeded/],
  [200, "text/plain", "{}", /only the header/],
  [200, "text/html", "<html>", /base URL/],
  [200, "application/json", '{"error":1}{"a":1}', /second JSON value/],
  [200, "application/json", "<br />\n<b>Warning</b>: x\n{}", /display_errors/],
  [200, "application/json", "hello", /plain text/],
])("%d, %s, %s", async (status, type, body, hint) => {
  const head = { kind: "http", status, statusText: "", headers: [["content-type", type]] };
  expect(hintsOf(await judge(returning({}), head, body))).toEqual([expect.stringMatching(hint)]);
});

test.each([
  [
    "structuredContent does not match tool outputSchema. Validation errors: [/a: null found, string expected]",
    /is null/,
  ],
  ['validating tool output: validating /properties/a: type: has type "null", want "array"', /nil slice/],
  ["Output validation error: Invalid input: expected string, received undefined", /is undefined/],
])("the server's own refusal: %s", async (words, hint) => {
  const result = { isError: true, content: [{ type: "text", text: words }] };
  expect(hintsOf(await judge(toolWith(record), { kind: "pasted" }, result))).toEqual([expect.stringMatching(hint)]);
});

test.each([
  [{}, '[{"type":"a","n":{"type":1},"type":"b"}]', [["repeated-key", "/0/type"]]],
  [{}, '[{"a":"\\":","b":":"},{"a":1}]', []],
  [list(as("byte")), '["aGk=","a-_b","data:a/b;base64,aGk="]', [["not-base64", "/2"]]],
  [list({ format: "float" }), "[3.4028235e38,1e39]", [["format-overflow", "/1"]]],
])("%j with %s is valid, with %j", async (schema, body, warnings) => {
  const { outcome, findings } = await judge(returning(schema), { kind: "pasted" }, body);
  expect([outcome, findings.map(({ rule, dataPointers }) => [rule, ...dataPointers])]).toEqual(["valid", warnings]);
});

test.each([
  [{ detail: "Not found" }, true],
  [{ code: 404, msg: "Not found" }, true],
  [{ code: 200, msg: "Done" }, false],
  [{ code: 404, city: "Atlanta" }, false],
])("%j is a failure sent as a success: %s", async (value, isFailure) => {
  const [hint = ""] = hintsOf(await judge(returning(object({ id: integer })), { kind: "pasted" }, value));
  expect(/failure/.test(hint)).toBe(isFailure);
});
