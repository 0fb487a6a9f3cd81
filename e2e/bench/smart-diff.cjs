// api-smart-diff has no command of its own. Usage: node smart-diff.cjs LIBRARY OLD NEW
const { readFileSync } = require("node:fs");

const [library, ...files] = process.argv.slice(2);
const { diffs } = require(library).apiCompare(...files.map((file) => JSON.parse(readFileSync(file, "utf8"))));
console.log(`${diffs.filter(({ type }) => type === "breaking").length} breaking changes`);
