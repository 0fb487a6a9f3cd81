import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { harOf, SHELTER, SHELTER_HAR } from "../../e2e/fixtures/shelter.ts";
import { folderWith, outshape } from "./testing/calling.ts";

const runFit = (cwd, ...args) => outshape(["fit", "api.yaml", "--replies", "calls.har", ...args], { cwd });
const read = (cwd, name) => readFileSync(join(cwd, name), "utf8");

test("git applies the diff of a split description at the repository's root, to the bytes that --write gives", async () => {
  const main = SHELTER.replace(/components:.*/s, "").replace("#/components/schemas/Pet", "my%20models/pet.yaml");
  const pet = "\ufeffproperties:\r\n  name: { type: string } # Note.\r\n  legs: { type: integer }";
  const [applied, written] = [0, 1].map(() => {
    const root = folderWith({});
    mkdirSync(join(root, "docs/my models"), { recursive: true });
    const files = { "api.yaml": main, "my models/pet.yaml": pet, "calls.har": JSON.stringify(SHELTER_HAR) };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(root, "docs", name), text);
    execFileSync("git", ["init", "-q"], { cwd: root });
    return root;
  });
  const [{ stdout, stderr }] = await Promise.all([
    runFit(join(applied, "docs")),
    runFit(join(written, "docs"), "--write"),
  ]);
  expect(stderr).toContain("3 of 4 replies were invalid. Judged again with 2 changes, none is.");
  execFileSync("git", ["apply", "--whitespace=nowarn"], { cwd: applied, input: stdout });
  const fitted = pet.replace("string }", "[string, 'null'] }").replace("integer }", "[integer, string] }");
  expect([applied, written].map((root) => read(root, "docs/my models/pet.yaml"))).toEqual([fitted, fitted]);
});

test("a second fit adds to an overlay, and an overlay says when its target is gone", async () => {
  const cwd = folderWith({ "api.yaml": SHELTER, "calls.har": SHELTER_HAR });
  await runFit(cwd, "--out-overlay", "fit.yaml");
  const first = read(cwd, "fit.yaml");
  writeFileSync(join(cwd, "calls.har"), JSON.stringify(harOf({ name: null, vet: null })));
  const { changes } = JSON.parse((await runFit(cwd, "--out-overlay", "fit.yaml", "--json")).stdout);
  expect(changes).toMatchObject([{ schemaPointer: "/components/schemas/Pet/properties/vet", count: 1 }]);
  expect([read(cwd, "fit.yaml").startsWith(first), read(cwd, "api.yaml")]).toEqual([true, SHELTER]);

  writeFileSync(join(cwd, "api.yaml"), SHELTER.replace(/ +vet:.*\n/, ""));
  const { code, stdout, stderr } = await runFit(cwd, "--overlay", "fit.yaml");
  expect([code, stdout]).toEqual([0, ""]);
  expect(stderr).toMatch(/fit\.yaml: the target of action \d+ is gone.*properties\.vet/);
});

test("what would lose work is refused, and the file stays", async () => {
  const latin = Buffer.from(`# Caf\xe9\n${SHELTER}`, "latin1");
  const cwd = folderWith({ "api.yaml": latin, "calls.har": SHELTER_HAR, "notes.yaml": "mine: true\n" });
  const runs = await Promise.all([
    runFit(cwd, "--write"),
    runFit(cwd, "--out-overlay", "notes.yaml"),
    runFit(cwd, "--out", "calls.har"),
  ]);
  expect(runs.map(({ code, stderr }) => `${code} ${stderr}`)).toEqual([
    expect.stringMatching(/^2 .*is not UTF-8/),
    expect.stringMatching(/^2 .*no OpenAPI Overlay/),
    expect.stringMatching(/^2 .*calls\.har.*replies/),
  ]);
  expect([readFileSync(join(cwd, "api.yaml")), read(cwd, "notes.yaml")]).toEqual([latin, "mine: true\n"]);
});
