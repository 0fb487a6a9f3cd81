import { readToolMap, type ToolMap } from "../../app/core/export/mapping.ts";
import { asObject } from "../../app/core/json/value.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { firstMapping } from "../../app/core/project/mappings.ts";
import { parseDocument } from "../../app/core/text/document.ts";
import { listOf, quote } from "../../app/core/text/phrases.ts";
import { readInput } from "./input.ts";
import { printError } from "./output.ts";

export const MAP_HELP = "tool names to schema names or routes, or an outshape.json with mappings";

export async function loadToolMap(file: string | undefined): Promise<ToolMap | undefined> {
  if (file === undefined) return undefined;
  const text = new TextDecoder().decode(await readInput(file));
  try {
    const value = parseDocument(text, file, printError);
    return typeof asObject(value).version === "number" ? await mapOfProject(text) : readToolMap(value);
  } catch (error) {
    throw error instanceof Problem ? new Problem(`${file}: ${messageOf(error)}`) : error;
  }
}

async function mapOfProject(text: string): Promise<ToolMap> {
  const { parseProject } = await import("../../app/core/project/file.ts");
  const { mappings = [] } = parseProject(text);
  const descriptions = [...new Set(mappings.map(({ schemas }) => schemas))];
  if (descriptions.length > 1) {
    throw new Problem(
      `Its mappings take schemas from ${listOf(descriptions.map(quote), "and")}. Write a map for one of them.`,
    );
  }
  const names = mappings.flatMap(({ tools }) => Object.keys(tools));
  return readToolMap(Object.fromEntries(names.map((id) => [id, firstMapping(mappings, id)?.targets ?? []])));
}
