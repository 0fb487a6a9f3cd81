import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { preview } from "../text/phrases.ts";
import type { ReplyHead } from "../verdict/model.ts";
import { headerSecrets } from "./headers.ts";
import { holdsMask, isMasked, MASK } from "./mask.ts";
import { Masker } from "./masker.ts";

const mask = (text: string, secrets: string[] = []) => new Masker(secrets).text(text);
const maskHead = (head: ReplyHead, secrets: string[]) => new Masker(secrets).head(head);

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
  ["in .NET's JSON", String.raw`p@ss \u0022w\u00F6rd\u0022/\u002B\u0026\u003C\u0027\\1`],
  ["in HTML", String.raw`p@ss &quot;w&#246;rd&quot;&#x2F;+&amp;&lt;&#39;\1`],
  ["in a URL inside a URL", encodeURIComponent(encodeURIComponent(SECRET))],
  ["in a shell's quotes", String.raw`p@ss "wörd"/+&<'\''\1`],
  ["in base64", base64(SECRET)],
  ["in hex", Buffer.from(SECRET).toString("hex")],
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
  expect(mask(`is ${preview(`Bearer ${token}`)}, and so on…`, [token])).toBe(`is "Bearer ${MASK}", and so on…`);
});

test("a value under eight characters does not garble a text", () => {
  expect(mask("1 true 1234567", ["1", "true", "1234567", ""])).toBe("1 true 1234567");
});

test("JSON stays JSON when a secret stands in a key or a number", () => {
  expect(mask('{ "12345678":  [12345678, 7, "a12345678"] }', ["12345678"])).toBe(
    `{ "12345678":  ["${MASK}", 7, "a${MASK}"] }`,
  );
  const inner = JSON.parse(mask(JSON.stringify({ text: '{"n": 12345678}' }), ["12345678"])).text;
  expect(JSON.parse(inner)).toEqual({ n: MASK });
});

test("a key is masked only where it is itself a token", () => {
  expect(mask('{"username": "username", "Zq81xT4mWk": 1}', ["username", "Zq81xT4mWk"])).toBe(
    `{"username": "${MASK}", "${MASK}": 1}`,
  );
});

test.each([
  "3f2b8c1e-9d4a-4b6f-8e2a-1c5d7f9b0a3e",
  "3F2B8C1E-9D4A-4B6F-8E2A-1C5D7F9B0A3E",
  "9fceb02d0ae598e95dc970b74767f19372d61af8",
  "01ARZ3NDEKTSV4RRFFQ69G5FAV",
  "cus_N4ffFeUf9V2Hib",
  "md5Checksum",
  "123456789012",
])("the key %s stays, though a secret is spelled the same", (id) => {
  expect(JSON.parse(mask(JSON.stringify({ token: id, [id]: 1 })))).toEqual({ token: MASK, [id]: 1 });
});

test("masked keys stay apart, and a body that is echoed as a key loses its secret", () => {
  const value = { Zq81xT4mWk: 1, [`ghp_${"a1".repeat(18)}`]: 2, "pw=9fceb02d0ae5": 3 };
  expect(JSON.parse(mask(JSON.stringify(value), ["Zq81xT4mWk", "9fceb02d0ae5"]))).toEqual({
    [MASK]: 1,
    [`${MASK}2`]: 2,
    [`pw=${MASK}3`]: 3,
  });
});

test("a token is known without the space that was pasted after it", () => {
  expect(mask("(Zq81xT4mWk)", ["Zq81xT4mWk "])).toBe(`(${MASK})`);
});

test("a mask can be told from a row of stars", () => {
  expect([mask("**Zq81xT4mWk**", ["Zq81xT4mWk"]), "/**********/"].map(isMasked)).toEqual([true, false]);
  expect([{ a: [`Bearer ${MASK}`] }, { a: ["*"] }].map(holdsMask)).toEqual([true, false]);
});

test("a finding loses the short secret that it quotes", () => {
  const masker = new Masker();
  masker.text('{"password": "abc", "pin": 4321}');
  expect(masker.words('is "abc", not "abcd"; is 4321, over 100')).toBe(
    `is "${MASK}", not "abcd"; is ${MASK}, over 100`,
  );
});

test("a server may echo a token without its scheme, or one cookie alone", () => {
  const secrets = headerSecrets([
    ["Authorization", "Bearer abcdefgh"],
    ["Cookie", "sid=ijklmnop; lang=portuguese"],
    ["Accept", "text/plain"],
  ]);
  expect(mask("abcdefgh ijklmnop portuguese text/plain", secrets)).toBe(`${MASK} ${MASK} portuguese text/plain`);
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

  test("keeps its very bytes unless they hold a secret", () => {
    const reply = (body: Uint8Array) => new Masker(["abcdefgh"]).reply({ head: { kind: "pasted" }, body });
    const binary = new Uint8Array([0xff, 0xfe, 0]);
    expect(reply(binary).body).toBe(binary);
    expect(reply(Buffer.from("é abcdefgh"))).toEqual({
      head: { kind: "pasted", masked: true },
      body: new TextEncoder().encode(`é ${MASK}`),
    });
  });
});
