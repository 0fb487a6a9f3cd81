// Runs the JSON Schema Test Suite through Outshape's own path from a schema file to a verdict, and has stock Ajv
// compile each standalone schema. The optional tests of the asserted formats run too, where the folder has them.
// Usage: npm run suite -- FOLDER
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { parseJson, stringifyJson } from "../../app/core/json/text.ts";
import { isObject } from "../../app/core/json/value.ts";
import { standalone } from "../../app/core/schema/standalone.ts";
import { Files } from "../../app/core/sources/files.ts";
import { readJsonSchema } from "../../app/core/sources/json-schema.ts";
import { viewOf } from "../../app/core/sources/select.ts";
import { contractFor } from "../../app/core/verdict/contract.ts";
import { FORMAT_EXAMPLES } from "../../app/core/verdict/formats.ts";
import { judgeReply } from "../../app/core/verdict/judge.ts";

const DRAFTS = {
  draft4: "http://json-schema.org/draft-04/schema#",
  draft7: "http://json-schema.org/draft-07/schema#",
  "draft2019-09": "https://json-schema.org/draft/2019-09/schema",
  "draft2020-12": "https://json-schema.org/draft/2020-12/schema",
};
const REMOTES = "http://localhost:1234/";
const MOST_UNCHECKED = 0.01;

const folder = process.argv[2];
if (!folder) throw new Error("Name the folder of json-schema-org/JSON-Schema-Test-Suite.");

async function readRemote(address) {
  if (!address.startsWith(REMOTES)) throw new Error("Not one of the suite's remote documents.");
  return readFile(join(folder, "remotes", address.slice(REMOTES.length)), "utf8");
}

async function judgeGroup($schema, { schema, tests }, formats) {
  const text = stringifyJson(isObject(schema) ? { $schema, ...schema } : schema);
  // The kind of source is given, since a schema of only annotations looks like any other JSON.
  const source = await readJsonSchema(new Files({ text, name: "case.json" }), readRemote);
  const target = { name: source.catalog.schemas[0].name };
  new Ajv2020({ strict: false, validateFormats: false }).compile(
    JSON.parse(stringifyJson(standalone(viewOf(source, target)))),
  );
  const head = { kind: "pasted" } as const;
  const contract = contractFor(source, target, head);
  return tests.map(({ data }) => judgeReply(contract, head, stringifyJson(data), { formats }).outcome);
}

let [passed, failed] = [0, 0];
for (const [draft, $schema] of Object.entries(DRAFTS)) {
  const count = { right: 0, wrong: 0, unchecked: 0 };
  const required = readdirSync(join(folder, "tests", draft)).filter((file) => file.endsWith(".json"));
  const ofFormats = [...FORMAT_EXAMPLES.keys(), "ecmascript-regex"]
    .map((name) => `optional/format/${name}.json`)
    .filter((file) => existsSync(join(folder, "tests", draft, file)));
  if (ofFormats.length === 0) console.log(`${draft}: this folder has no optional format tests`);
  const files = [...required, ...ofFormats];
  for (const file of files) {
    for (const group of parseJson(readFileSync(join(folder, "tests", draft, file), "utf8"))) {
      const outcomes = await judgeGroup($schema, group, ofFormats.includes(file) ? "assert" : "ignore").catch((error) =>
        group.tests.map(() => error.message),
      );
      for (const [index, { description, valid }] of group.tests.entries()) {
        const outcome = outcomes[index];
        const result =
          outcome === "unchecked" ? outcome : outcome === (valid ? "valid" : "invalid") ? "right" : "wrong";
        count[result] += 1;
        if (result !== "right")
          console.log(`${result}: ${draft}/${file}: ${group.description}: ${description}: ${outcome}`);
      }
    }
  }
  const total = count.right + count.wrong + count.unchecked;
  console.log(`${draft}: ${total} tests, ${count.right} right, ${count.wrong} wrong, ${count.unchecked} unchecked`);
  passed += count.right;
  failed += count.wrong + (count.unchecked > total * MOST_UNCHECKED ? count.unchecked : 0);
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 || passed === 0 ? 1 : 0;
