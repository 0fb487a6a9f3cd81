import { en } from "zod/locales";
import { childPointer, type Path } from "../json/pointer.ts";
import { parseJson, stringifyJson } from "../json/text.ts";
import { asObject, type Json } from "../json/value.ts";
import { messageOf, Problem } from "../problem.ts";
import { refuseUnreadable } from "../text/document.ts";
import { nearest } from "../text/nearest.ts";
import { quote } from "../text/phrases.ts";
import { inLayoutOf } from "./layout.ts";
import { PROJECT_VERSION, type Project, projectShape, type SavedSource } from "./model.ts";

export const emptyProject = (): Project => ({ version: PROJECT_VERSION, sources: {}, calls: [] });

/** With the text that the project was read from, whatever has not changed keeps its layout. */
export const formatProject = (project: Project, earlier?: string): string =>
  earlier === undefined ? `${stringifyJson(project, 2)}\n` : inLayoutOf(earlier, parseJson(earlier), project as Json);

function refuse(path: Path, message: string): never {
  throw new Problem(`The project file is wrong at ${childPointer("", ...path) || "its top"}: ${message}.`);
}

function jsonOf(text: string): Json {
  refuseUnreadable(text, "The project file");
  try {
    return parseJson(text);
  } catch (error) {
    throw new Problem(`The project file cannot be read. ${messageOf(error)}`);
  }
}

/** Throws a `Problem` that names the first wrong place. */
export function parseProject(text: string): Project {
  const value = jsonOf(text);
  const { version } = asObject(value);
  if (typeof version === "number" && version > PROJECT_VERSION) {
    throw new Problem(`The project file has version ${version}, and needs a newer Outshape.`);
  }
  const [issue] = projectShape.safeParse(value, { error: en().localeError }).error?.issues ?? [];
  if (issue)
    refuse(issue.path.map(String), (issue.code === "invalid_key" && issue.issues[0]?.message) || issue.message);
  // Not zod's copy, which would lose a key named `__proto__`.
  const project = value as unknown as Project;
  for (const [key, source] of Object.entries(project.sources)) checkSource(key, source);
  checkNames(project);
  return project;
}

function checkSource(key: string, { file, url, text, demo, command, mtp }: SavedSource): void {
  const described = [file, url, text, demo].filter((each) => each !== undefined).length;
  if (described > 1 || (described === 0 && !command)) {
    refuse(["sources", key], 'A source needs exactly one of "file", "url", "text", "demo" and "command"');
  }
  if (described === 1 && command && !mtp) refuse(["sources", key], 'A command beside a description needs "mtp": true');
}

function checkNames({ sources, calls, mappings = [] }: Project): void {
  const checkKey = (key: string, path: Path) => {
    if (Object.hasOwn(sources, key)) return;
    const meant = nearest(key, Object.keys(sources));
    refuse(path, `There is no source ${quote(key)}${meant ? `, but there is ${quote(meant)}` : ""}`);
  };
  const names = new Set<string>();
  for (const [at, { name, source }] of calls.entries()) {
    checkKey(source, ["calls", at, "source"]);
    if (names.has(name)) refuse(["calls", at, "name"], `Another call is named ${quote(name)} too`);
    names.add(name);
  }
  for (const [at, { source, schemas }] of mappings.entries()) {
    checkKey(source, ["mappings", at, "source"]);
    checkKey(schemas, ["mappings", at, "schemas"]);
  }
}
