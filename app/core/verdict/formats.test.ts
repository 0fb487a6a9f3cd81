import { expect, test } from "vitest";
import { FORMAT_EXAMPLES } from "./formats.ts";
import { judgeAgainst } from "./testing/judge.ts";

const CASES = {
  "date-time": [
    ["2024-02-29t23:00:00.5z", "2017-01-01T00:59:60+01:00"],
    [
      "2023-02-29T00:00:00Z",
      "2026-03-04T05:30:00+0000",
      "2026-03-04T05:30:00+01",
      "2026-03-04 05:30:00Z",
      "2026-03-04T05:30:60Z",
    ],
  ],
  date: [
    ["2000-02-29", "0004-02-29"],
    ["1900-02-29", "2026-04-31", "2026-4-3"],
  ],
  time: [["18:59:60-05:00"], ["24:00:00Z", "05:30:00"]],
  duration: [
    ["P3DT1H0M5S", "P7W"],
    ["PT1H5S", "PT1.5S", "P1DT"],
  ],
  email: [
    ['"a b"@example.com', "root@localhost", "a@[IPv6:2001:db8::1]"],
    ["a..b@example.com", "a@-example.com", "a@[300.0.0.1]"],
  ],
  hostname: [
    ["xn--bcher-kva.example", "1a"],
    ["example.com.", "xn--a.example", "a_b"],
  ],
  uri: [
    ["a:", "urn:isbn:1", "http://u:p@[::1]:80/a?b/?#c"],
    ["http://a:b/", "http://a/?q[]=1", "http://a/#b#c", "http://a/%zz", "/a"],
  ],
  "uri-reference": [
    ["", "//a", "./a:b"],
    ["2:b", '/a"b'],
  ],
  "uri-template": [["/{a.b}{?c*,d:3}"], ["/{a", "/{a:0}", "/{}"]],
  uuid: [["00000000-0000-0000-0000-00000000000A"], ["urn:uuid:3f2504e0-4f89-41d3-9a0c-0305e82c3301"]],
};

const outcomeOf = async (format, text) => (await judgeAgainst({ format }, JSON.stringify(text))).outcome;

test.each([...FORMAT_EXAMPLES])("%s follows its RFC", async (format, example) => {
  const [right = [], wrong = []] = CASES[format] ?? [];
  for (const text of [example, ...right]) expect(await outcomeOf(format, text), text).toBe("valid");
  for (const text of wrong) expect(await outcomeOf(format, text), text).toBe("invalid");
});

test("a data URI of megabytes gets a verdict", async () => {
  expect(await outcomeOf("uri", `data:image/png;base64,${"aGk/".repeat(3e6)}`)).toBe("valid");
});
