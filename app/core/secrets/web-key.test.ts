import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { MASK } from "./mask.ts";
import { Masker } from "./masker.ts";

test.each([
  ["ec", { namedCurve: "P-256" }, ["d"]],
  ["rsa", { modulusLength: 1024 }, ["d", "p", "q", "dp", "dq", "qi"]],
])("a JSON Web Key (%s) loses its private parts alone, in any order", (type, options, parts) => {
  const key = generateKeyPairSync(type, options).privateKey.export({ format: "jwk" });
  const expected = { ...key, ...Object.fromEntries(parts.map((part) => [part, MASK])) };
  for (const members of [Object.entries(key), Object.entries(key).sort()])
    expect(new Masker().value({ keys: [Object.fromEntries(members)] })).toEqual({ keys: [expected] });
});

test("the same letters elsewhere are plain", () => {
  const value = { q: "green apples", d: "M10 10 H 90 V 90" };
  expect(new Masker().value(value)).toEqual(value);
});
