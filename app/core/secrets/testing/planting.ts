// Random calls and replies with secrets and plain values planted in them, and a search that shares no code with masking.
import fc from "fast-check";

/** A value, its schema, and what was planted in it. */
type Planted = { value: unknown; schema: object; secrets: string[]; plain: string[] };

/** Each text starts with a tag that no escape changes, so that it can be found in any spelling and when cut short. */
export function createTagger() {
  let count = 0;
  return (kind: "S" | "P", tail = "") => `${kind}${100 + count++}qZx7Lm2Wk${tail}`;
}
type Tagger = ReturnType<typeof createTagger>;
type Plant = (tag: Tagger) => Planted;

export const tails = fc
  .string({ unit: fc.constantFrom(...`a1 "'\\/+=&<>%?#é😀`), maxLength: 6 })
  .map((tail) => `${tail}z`);

const object = (properties: object) => ({ type: "object", properties });
const STRING = { type: "string" };

/** Each gives a field's name, value and schema. A `maxLength` of 1 makes a finding quote the value. */
const SECRET_FIELDS: ((secret: string, strict: object) => [string, unknown, object])[] = [
  (secret, strict) => ["api_token", secret, strict],
  (secret, strict) => ["secretAccessKey", secret, strict],
  (secret, strict) => ["passwords", [secret], { items: strict }],
  (secret, strict) => ["phrase", secret, { ...strict, format: "password" }],
  (secret, strict) => ["answer", secret, { anyOf: [{ type: "null" }, { ...strict, writeOnly: true }] }],
  (secret) => ["dbs", { db_main: secret }, { patternProperties: { "^db_": { format: "password" } } }],
  (secret, strict) => ["credentials", { stripe: secret }, strict],
  (secret, strict) => ["env", [{ value: secret, name: "DB_PASSWORD" }], strict],
  (secret, strict) => ["item", { data: { ca: secret }, kind: "Secret" }, strict],
  (secret, strict) => ["argv", ["--token", secret], strict],
  (secret, strict) => ["link", `https://a.test/?api_key=${encodeURIComponent(secret)}`, strict],
  (secret, strict) => ["encoded", JSON.stringify({ refresh_token: secret }), strict],
  (secret, strict) => ["remark", `use ghp_${secret.slice(0, 13).repeat(3)}`, strict],
  (secret, strict) => ["marked", secret, strict],
];
const PLAIN_NAMES = ["page_token", "public_key", "idempotency_key", "key", "keyword", "token_type", "id", "otp"];
export const MARKS = { marked: "secret", otp: "plain" } as const;

const secretField = fc.tuple(fc.constantFrom(...SECRET_FIELDS), tails, fc.boolean()).map(
  ([field, tail, isFaulty]): Plant =>
    (tag) => {
      const secret = tag("S", tail);
      const [name, value, schema] = field(secret, isFaulty ? { ...STRING, maxLength: 1 } : {});
      return { value: { [name]: value }, schema: object({ [name]: schema }), secrets: [secret], plain: [] };
    },
);

const plainField = fc.tuple(fc.constantFrom(...PLAIN_NAMES), tails).map(
  ([name, tail]): Plant =>
    (tag) => {
      const plain = tag("P", tail);
      return { value: { [name]: plain }, schema: object({ [name]: STRING }), secrets: [], plain: [plain] };
    },
);

/** An object with fields of either kind, at any depth of objects and lists. */
export const plants = fc.letrec<{ node: Plant; branch: Plant }>((tie) => ({
  node: fc.oneof({ maxDepth: 3 }, secretField, plainField, tie("branch")),
  branch: fc.tuple(fc.array(tie("node"), { minLength: 1, maxLength: 4 }), fc.boolean()).map(
    ([children, isList]): Plant =>
      (tag) => {
        const parts = children.map((plant) => plant(tag));
        const byKey = (pick: (part: Planted) => unknown) =>
          Object.fromEntries(parts.map((part, at) => [`f${at}`, pick(part)]));
        return {
          value: isList ? { rows: parts.map(({ value }) => value) } : byKey(({ value }) => value),
          schema: object(
            isList ? { rows: { prefixItems: parts.map(({ schema }) => schema) } } : byKey(({ schema }) => schema),
          ),
          secrets: parts.flatMap(({ secrets }) => secrets),
          plain: parts.flatMap(({ plain }) => plain),
        };
      },
  ),
})).branch;

const codes = (text: string, write: (code: number) => string) =>
  text.replace(/[^A-Za-z\d]/g, (unit) => write(unit.charCodeAt(0)));

/** How servers spell a value that they echo. */
export const spellings = fc.constantFrom<(text: string) => string>(
  (text) => text,
  encodeURIComponent,
  (text) => new URLSearchParams({ a: text }).toString(),
  (text) => JSON.stringify({ seen: text }),
  (text) => codes(text, (code) => `\\u${code.toString(16).toUpperCase().padStart(4, "0")}`),
  (text) => text.replace(/[^A-Za-z\d]/gu, (character) => `&#${character.codePointAt(0)};`),
  (text) => Buffer.from(`user:${text}`).toString("base64"),
  (text) => Buffer.from(text).toString("base64url"),
);

/** The secrets of which the text holds the start, as it is or in base64. */
export function leaksIn(text: string, secrets: string[]): string[] {
  const runs = text.match(/[\w+/-]{12,}/g) ?? [];
  const decoded = runs.flatMap((run) =>
    [0, 1, 2, 3].map((skip) => Buffer.from(run.slice(skip), "base64").toString("latin1")),
  );
  const all = [text, ...decoded].join("\n");
  return secrets.filter((secret) => all.includes(secret.slice(0, 6)));
}

/** The plain values that JSON, or JSON inside its strings, no longer holds whole. */
export function lossesIn(json: string, plain: string[]): string[] {
  const strings = new Set<string>();
  const gather = (text: string) =>
    JSON.parse(text, (_, value) => {
      if (typeof value === "string") strings.add(value);
      if (typeof value === "string" && value.startsWith("{")) gather(value);
      return value;
    });
  gather(json);
  return plain.filter((value) => !strings.has(value));
}
