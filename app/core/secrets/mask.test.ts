import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { preview } from "../text/phrases.ts";
import { MASK, mask, maskData, maskJsonText } from "./mask.ts";
import { headerSecrets } from "./names.ts";
import { maskBody, maskHead } from "./reply.ts";

const SECRET = `p@ss "wörd"/+&<'\\1`;
const base64 = (text: string) => Buffer.from(text).toString("base64");

test.each([
  ["as it is", SECRET],
  ["in a URL", encodeURIComponent(SECRET)],
  ["in a URL, in lower case", "p%40ss%20%22w%c3%b6rd%22%2f%2b%26%3c%27%5c1"],
  ["in a form", new URLSearchParams({ a: SECRET }).toString().slice(2)],
  ["in JSON", JSON.stringify(SECRET).slice(1, -1)],
  ["in JSON inside JSON", JSON.stringify(JSON.stringify(SECRET)).slice(3, -3)],
  ["in Python's JSON", String.raw`p@ss \"w\u00f6rd\"/+&<'\\1`],
  ["in PHP's JSON", String.raw`p@ss \"w\u00f6rd\"\/+&<'\\1`],
  ["in Go's JSON", String.raw`p@ss \"wörd\"/+\u0026\u003c'\\1`],
  ["in a shell's quotes", String.raw`p@ss "wörd"/+&<'\''\1`],
  ["in base64", base64(SECRET)],
])("a secret is masked %s", (_, written) => {
  expect(mask(`(${written}) (${written})`, [SECRET])).toBe(`(${MASK}) (${MASK})`);
});

test("a password cannot be read back from basic authentication, whatever the user's name", () => {
  const property = fc.property(fc.string(), fc.string({ minLength: 8, unit: "grapheme-ascii" }), (user, password) => {
    const header = base64(`${user}:${password}`);
    const left = mask(header, [password]).replaceAll(MASK, "");
    // What is left is the user's name, and at most a few bits of the password at each end.
    expect(left.length).toBeLessThanOrEqual(Math.ceil(((user.length + 1) * 4) / 3) + 3);
  });
  fc.assert(property, { seed: 1 });
});

test("secrets that overlap leave nothing of each other", () => {
  expect(mask("<abcdefghijkl>", ["abcdefgh", "efghijkl"])).toBe(`<${MASK}>`);
  expect(mask("<abcdefghijkl>", ["abcdefgh", "abcdefghijkl"])).toBe(`<${MASK}>`);
});

test("a secret that a message has cut short is masked too", () => {
  const token = "eyJ".repeat(3) + "0123456789".repeat(20);
  expect(mask(`is ${preview(`Bearer ${token}`)}, and so on…`, [token])).toBe(`is "Bearer ${MASK}…", and so on…`);
});

test("a value under eight characters does not garble a text", () => {
  expect(mask("1 true 1234567", ["1", "true", "1234567", ""])).toBe("1 true 1234567");
});

test("JSON stays JSON when a secret stands in a key or a number", () => {
  expect(maskData({ 12345678: [12345678, 7, "a12345678"] }, ["12345678"])).toEqual({ [MASK]: [MASK, 7, `a${MASK}`] });
  expect(JSON.parse(maskJsonText('{"pin": 12345678}', ["12345678"]))).toEqual({ pin: MASK });
  expect(maskJsonText('{ "a":  "12345678" }', ["12345678"])).toBe(`{ "a":  "${MASK}" }`);
});

test("a server may echo a token without its scheme, or one cookie alone", () => {
  const secrets = headerSecrets([
    ["Authorization", "Bearer abcdefgh"],
    ["Cookie", "a=ijklmnop; b=1"],
    ["Accept", "text/plain"],
  ]);
  expect(mask("abcdefgh ijklmnop text/plain", secrets)).toBe(`${MASK} ${MASK} text/plain`);
});

describe("a reply", () => {
  test("loses its cookies and its echoes", () => {
    const headers: [string, string][] = [
      ["Set-Cookie", "a=1"],
      ["Location", "/?key=abcdefgh"],
    ];
    expect(maskHead({ kind: "http", status: 302, statusText: "", headers }, ["abcdefgh"])).toMatchObject({
      headers: [
        ["Set-Cookie", MASK],
        ["Location", `/?key=${MASK}`],
      ],
    });
  });

  test("keeps its kind when a variable's value is that very word", () => {
    const findings = [{ rule: "cancelled", severity: "error" as const, message: "It was cancelled." }];
    expect(maskHead({ kind: "failed", findings }, ["cancelled", "findings"])).toEqual({
      kind: "failed",
      findings: [{ rule: "cancelled", severity: "error", message: `It was ${MASK}.` }],
    });
  });

  test("keeps its very bytes unless they hold a secret", async () => {
    const binary = new Blob([new Uint8Array([0xff, 0xfe, 0])]);
    expect(await maskBody(binary, ["abcdefgh"])).toBe(binary);
    expect(await (await maskBody(new Blob(["é abcdefgh"]), ["abcdefgh"])).text()).toBe(`é ${MASK}`);
  });
});
