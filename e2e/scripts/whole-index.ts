// Holds "Used by" and the search to a plain scan of each description's references.
// Usage: npm run whole-index -- FOLDER
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { rowAlong } from "../../app/core/explore/place-rows.ts";
import { indexReferences } from "../../app/core/explore/reference-index.ts";
import { referencesOf } from "../../app/core/explore/references.ts";
import { search } from "../../app/core/explore/search.ts";
import { indexSource } from "../../app/core/explore/source-index.ts";
import { loadSource } from "../../app/core/sources/load.ts";
import { viewOf } from "../../app/core/sources/select.ts";

const PATHS_PER_FILE = 40;
const NAMED = /^#\/(?:components\/schemas|definitions)\/([^/]+)$/;

const read = (address) => readFile(new URL(address), "utf8");
const escaped = (key) => key.replaceAll("~", "~0").replaceAll("/", "~1");
const unescaped = (key) => decodeURIComponent(key).replaceAll("~1", "/").replaceAll("~0", "~");

/** Knows nothing of OpenAPI but that examples and extensions are data. */
function* scan(value, at = "") {
  if (typeof value !== "object" || value === null) return;
  const name = typeof value.$ref === "string" && NAMED.exec(value.$ref)?.[1];
  if (name) yield { at, name: unescaped(name) };
  const holdsNames = /\/(properties|headers|schemas|definitions|parameters|responses|webhooks|x-webhooks)$/.test(at);
  for (const [key, child] of Object.entries(value)) {
    if (holdsNames || !/^(examples?$|x-(?!webhooks$))/.test(key)) yield* scan(child, `${at}/${escaped(key)}`);
  }
}

function filled({ index, steps }) {
  Array.from(steps);
  return index;
}

let [passed, failed] = [0, 0];
function check(holds, complaint) {
  if (holds) passed += 1;
  else if (++failed <= 40) console.log(`FAIL ${complaint}`);
}

const folder = process.argv[2] ?? ".";
for (const file of (await readdir(folder)).filter((name) => /\.(json|ya?ml)$/.test(name))) {
  const address = pathToFileURL(join(folder, file)).href;
  const source = await loadSource({ text: await read(address), name: file, address }, read);
  const [references, fields] = [filled(indexReferences(source)), filled(indexSource(source))];
  const written = [...scan(source.valueAt(""))].filter(({ name }) => references.named.has(name));
  const indexed = new Set(references.all.map(({ at, name }) => `${at} ${name}`));
  for (const { at, name } of written) check(indexed.has(`${at} ${name}`), `${file}: ${at} uses ${name}`);

  // A field of a named schema is listed with its own row, and a path through it finds what lies beyond.
  const inFields = written.flatMap(({ at, name }) => {
    const [, owner, field] = /^\/(?:components\/schemas|definitions)\/([^/]+)\/properties\/([^/]+)$/.exec(at) ?? [];
    const [beyond] = Object.keys(
      source.valueAt(at.replace(/[^/]+\/properties\/[^/]+$/, escaped(name)))?.properties ?? {},
    );
    return owner && beyond ? [{ owner: unescaped(owner), field, name, beyond }] : [];
  });
  const stride = Math.ceil(inFields.length / PATHS_PER_FILE);
  for (const { owner, field, name, beyond } of inFields.filter((_, index) => index % stride === 0)) {
    const isHere = (wanted) => (spot) => spot.selector?.name === owner && spot.key === wanted;
    const { usedBy } = referencesOf(references, { name });
    check(usedBy.some(isHere(`/${field}`)), `${file}: ${name} does not list ${owner}.${field}`);
    const path = `${owner}.${unescaped(field)}.${beyond}`;
    const rows = search(fields, path, 3).hits.map((hit) => ({
      ...hit,
      key: rowAlong(viewOf(source, hit.selector), hit.fields),
    }));
    check(rows.some(isHere(`/${field}/${escaped(beyond)}`)), `${file}: ${path} is not found`);
  }
  console.log(`${file}: ${written.length} references`);
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 || passed === 0 ? 1 : 0;
