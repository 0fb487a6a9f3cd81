// Names of tools and arguments that the model providers all accept.
import { asArray, asObject, type JsonObject, wordOf } from "../json/value.ts";
import { shortHash } from "./file-names.ts";

const LONGEST_NAME = 64;

const plainly = (wish: string, word: RegExp) =>
  (wish.normalize("NFKD").replace(/\p{M}/gu, "").match(word) ?? []).join("_");

function distinctNames(wishes: string[], spell: (wish: string) => string): Map<string, string> {
  const names = new Map<string, string>();
  const taken = new Set<string>();
  // Names that need no change choose first.
  for (const wish of new Set([...wishes.filter((wish) => spell(wish) === wish), ...wishes])) {
    let name = spell(wish);
    while (name.length > LONGEST_NAME || taken.has(name)) {
      name = `${name.slice(0, LONGEST_NAME - 9)}_${shortHash(wish + name)}`;
    }
    taken.add(name);
    names.set(wish, name);
  }
  return names;
}

/** Letters, digits, `_` and `-`, with a letter first. */
export const toolNames = (wishes: string[]): Map<string, string> =>
  distinctNames(wishes, (wish) => {
    const name = plainly(wish, /[\w-]+/g);
    return /^[A-Za-z]/.test(name) ? name : `tool_${name}`;
  });

/** Claude's API refuses a whole request over one argument such as `filter[a]`. `renamed` has the old name of each new one. */
export function withArgumentNames(schema: JsonObject): { schema: JsonObject; renamed?: Record<string, string> } {
  const fields = Object.entries(asObject(schema.properties));
  const names = distinctNames(
    fields.map(([wish]) => wish),
    (wish) => plainly(wish, /[\w.-]+/g) || "argument",
  );
  const changed = [...names].filter(([wish, name]) => wish !== name);
  if (changed.length === 0) return { schema };
  const nameOf = (wish: string) => names.get(wish) ?? wish;
  return {
    schema: {
      ...schema,
      properties: Object.fromEntries(fields.map(([wish, field]) => [nameOf(wish), field])),
      ...(schema.required && { required: asArray(schema.required).map((wish) => nameOf(wordOf(wish))) }),
    },
    renamed: Object.fromEntries(changed.map(([wish, name]) => [name, wish])),
  };
}
