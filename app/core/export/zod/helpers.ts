// What generated Zod code declares for itself, where Zod has no check with JSON Schema's meaning.

/** In an order in which each needs only earlier ones. Their names start in lower case, unlike any schema's. */
export const HELPERS = {
  fits: "const fits = (schema: z.ZodType) => (value: unknown) => schema.safeParse(value).success;",
  fails: "const fails = (schema: z.ZodType) => (value: unknown) => !schema.safeParse(value).success;",
  when: `const when = (test: z.ZodType, then: z.ZodType, otherwise: z.ZodType) => (value: unknown) =>
  (test.safeParse(value).success ? then : otherwise).safeParse(value).success;`,
  integer: `/** Unlike z.int(), it goes on past 2^53, as a timestamp in nanoseconds does. */
const integer = z.number().refine(Number.isInteger, "Expected an integer").meta({ type: "integer" });`,
  otherThan: `/** A schema that names no type lets values of other types pass. They are left out of the inferred type. */
const otherThan = (...types: string[]) =>
  z.unknown().refine((value) => !types.includes(value === null ? "null" : Array.isArray(value) ? "array" : typeof value)) as unknown as z.ZodNever;`,
  ownFields: `/** Zod would take the \`constructor\` or \`toString\` that every object inherits for a field. */
const ownFields = (value: unknown) =>
  typeof value === "object" && value && !Array.isArray(value) ? Object.assign(Object.create(null), value) : value;`,
  requires: `const requires = (key: string, schema: z.ZodType) => (value: object) =>
  !Object.keys(value).includes(key) || schema.safeParse(value).success;`,
  fields: `/** Holds the fields whose names pass the test to the schema. */
const fields = (test: (key: string) => boolean, schema: z.ZodType) => (value: object) =>
  Object.entries(value).every(([key, field]) => !test(key) || schema.safeParse(field).success);`,
  names: `const names = (schema: z.ZodType) => (value: object) => Object.keys(value).every((key) => schema.safeParse(key).success);`,
  contains: `const contains = (schema: z.ZodType, least: number, most: number) => (items: unknown[]) => {
  const count = items.filter((item) => schema.safeParse(item).success).length;
  return count >= least && count <= most;
};`,
  spelling: `/** The same text for equal values, whatever the order of their fields. */
const spelling = (value: unknown) =>
  JSON.stringify(value, (_, part) =>
    typeof part === "object" && part && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );`,
} as const;

export type Helper = keyof typeof HELPERS;
