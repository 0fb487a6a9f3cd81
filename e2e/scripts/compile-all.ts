// Has stock Ajv compile the standalone form of every response schema. Usage: npm run compile-all -- FILE...
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { Ajv2020 } from "ajv/dist/2020.js";
import { stringifyJson } from "../../app/core/json/text.ts";
import { standalone } from "../../app/core/schema/standalone.ts";
import { loadSource } from "../../app/core/sources/load.ts";
import { viewAt } from "../../app/core/sources/select.ts";

const read = (address) => readFile(new URL(address), "utf8");

let [passed, failed] = [0, 0];
for (const path of process.argv.slice(2)) {
  const address = pathToFileURL(path).href;
  const source = await loadSource({ text: await read(address), name: path, address }, read);
  const places = source.catalog.tools.flatMap(({ outputs }) =>
    outputs.flatMap(({ schema, itemSchema }) => [schema, itemSchema]),
  );
  const compiled = new Set();
  for (const place of new Set(places.filter(Boolean))) {
    const text = stringifyJson(standalone(viewAt(source, place)));
    if (compiled.has(text)) continue;
    compiled.add(text);
    try {
      new Ajv2020({ strict: false, validateFormats: false, inlineRefs: false, code: { optimize: false } }).compile(
        JSON.parse(text),
      );
      passed += 1;
    } catch (error) {
      failed += 1;
      console.log(`FAIL ${source.describePlace(place)}: ${error.message}`);
    }
  }
  console.log(`${path}: ${compiled.size} distinct response schemas`);
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 || passed === 0 ? 1 : 0;
