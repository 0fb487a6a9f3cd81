// The commands that run in CI, and their peers, on real descriptions.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ENTRY } from "../support/launch.ts";
import { fileOf, installed, PACKAGES } from "./packages.ts";
import { emptyFolder, GITHUB, type Setting, timeCommand } from "./setting.ts";

const ghes = ({ scratch }: Setting) =>
  ["3.18", "3.19"].map((version) => fileOf(scratch, PACKAGES.github, `generated/ghes-${version}.json`));

export const graph = ({ scratch }: Setting, name: "graph" | "graph-beta") =>
  fileOf(scratch, PACKAGES.directory, `api/microsoft.com/${name}.json`);

const outshape = (setting: Setting, args: string[], expected: string) =>
  timeCommand([ENTRY, ...args], { ...process.env, OUTSHAPE_DATA: emptyFolder(setting) }, expected, {
    mayFindFaults: true,
    withMemory: true,
  });

export const outshapeTypes = (setting: Setting) =>
  outshape(setting, ["types", GITHUB.file(setting)], GITHUB.responseField);
export const outshapeCheck = (setting: Setting) => outshape(setting, ["check", GITHUB.file(setting)], "warning");
export const outshapeDiff = (setting: Setting) => outshape(setting, ["diff", ...ghes(setting)], "breaking");

export const outshapeGraphTypes = (setting: Setting) =>
  outshape(setting, ["types", graph(setting, "graph-beta")], "displayName");
export const outshapeGraphDiff = (setting: Setting) =>
  outshape(setting, ["diff", graph(setting, "graph"), graph(setting, "graph-beta")], "breaking");

export function peerTypes(setting: Setting) {
  const program = join(installed(setting.scratch, PACKAGES.openapiTypescript), "openapi-typescript/bin/cli.js");
  return timeCommand([program, GITHUB.file(setting)], process.env, GITHUB.responseField);
}

export function peerCheck(setting: Setting) {
  const program = join(installed(setting.scratch, PACKAGES.redocly), "@redocly/cli/bin/cli.js");
  const env = { ...process.env, REDOCLY_TELEMETRY: "off", REDOCLY_SUPPRESS_UPDATE_NOTICE: "true" };
  return timeCommand([program, "lint", GITHUB.file(setting)], env, "validated in", { mayFindFaults: true });
}

export function peerDiff(setting: Setting) {
  const library = join(installed(setting.scratch, PACKAGES.smartDiff), "api-smart-diff");
  const program = fileURLToPath(new URL("smart-diff.cjs", import.meta.url));
  return timeCommand([program, library, ...ghes(setting)], process.env, "breaking");
}
