import * as yaml from "js-yaml";
import { readNumber } from "../json/number.ts";
import { isObject, type Json } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$/;
const RADIX = /^0(x[\da-fA-F]+|o[0-7]+)$/;

const numberTag = (name: string, pattern: RegExp, construct: (text: string) => unknown) =>
  new yaml.Type(`tag:yaml.org,2002:${name}`, { kind: "scalar", resolve: (text) => pattern.test(text), construct });

/** YAML allows `+1`, `007`, `.5` and `5.`, which JSON does not. */
const readDecimal = (text: string) =>
  readNumber(
    text
      .replace(/^\+/, "")
      .replace(/^(-?)0*(?=\d)/, "$1")
      .replace(/^(-?)\./, "$10.")
      .replace(/\.(?!\d)/, ""),
  );

const { merge } = (yaml as unknown as { types: { merge: yaml.Type } }).types;

/** JSON's own types and merge keys: dates stay text, and numbers keep their digits. */
const SCHEMA = yaml.CORE_SCHEMA.extend({
  implicit: [
    numberTag("int", new RegExp(`^[-+]?\\d+$|${RADIX.source}`), (text) =>
      RADIX.test(text) ? Number(text) : readDecimal(text),
    ),
    numberTag("float", DECIMAL, readDecimal),
    merge,
  ],
});

// A schema takes two or three levels of YAML for each of its own.
const OPTIONS = { schema: SCHEMA, maxDepth: LIMITS.depth * 2, maxTotalMergeKeys: LIMITS.aliasedValues };

/** The documents of a YAML text. With `lastKeyWins`, a repeated key is no error. */
export function loadYaml(text: string, options: { lastKeyWins: boolean; listener?: yaml.LoadOptions["listener"] }) {
  const { lastKeyWins: json, listener } = options;
  return yaml.loadAll(text, undefined, { ...OPTIONS, json, listener }) as Json[];
}

export function parseYaml(text: string, warn: (message: string) => void): Json {
  const documents = loadForgivingRepeats(text, warn).filter((document) => document !== null);
  if (documents.length > 1) {
    throw new Problem(`This holds ${documents.length} YAML documents, parted by "---". Open one at a time.`);
  }
  const value = documents[0] ?? null;
  if (/[\s[,]\*\S/.test(text)) refuseAliasBombs(value);
  return value;
}

function loadForgivingRepeats(text: string, warn: (message: string) => void, lastKeyWins = false): Json[] {
  try {
    return loadYaml(text, { lastKeyWins });
  } catch (error) {
    if (error instanceof RangeError) throw new Problem("This YAML is nested too deeply to read.");
    if (!(error instanceof yaml.YAMLException)) throw error;
    const position = { line: error.mark.line + 1, column: error.mark.column + 1 };
    const where = `Line ${position.line}, column ${position.column}`;
    if (error.reason !== "duplicated mapping key") throw new Problem(`${where}: ${error.reason}.`, position);
    warn(`${where}: this key is repeated. Wherever a key is repeated, its last value is used.`);
    return loadForgivingRepeats(text, warn, true);
  }
}

/** Aliases share one object, so a small text can stand for a value without end. */
function refuseAliasBombs(root: Json): void {
  const sizes = new Map<object, number>();
  let gained = 0;
  const measure = (value: Json): number => {
    if (!Array.isArray(value) && !isObject(value)) return 1;
    const known = sizes.get(value);
    if (known === 0)
      throw new Problem("A YAML alias stands inside its own anchor. Write a recursive schema with $ref.");
    gained += known ?? 0;
    if (gained > LIMITS.aliasedValues) {
      throw new Problem(
        `The YAML aliases expand to over ${LIMITS.aliasedValues / 1e6} million values, which is the limit.`,
      );
    }
    if (known) return known;
    sizes.set(value, 0);
    let size = 1;
    for (const child of Object.values(value)) size += measure(child);
    sizes.set(value, size);
    return size;
  };
  measure(root);
}
