// Names by which sources with one title can be told apart.
import { useMemo } from "react";
import type { SourceOrigin } from "../../core/wire/origin.ts";
import { type OpenSource, useSources } from "./sources.ts";

type Named = Pick<OpenSource, "id" | "name" | "origin">;

/** The parts of where it comes from, the most particular first. None is a query or an argument, which may be secret. */
function cluesOf(origin: SourceOrigin): (string | undefined)[] {
  const partsOf = (path = "") => path.split(/[\\/]/).filter(Boolean).reverse();
  if (origin.demo) return ["demo"];
  if (origin.kind === "file") return partsOf(origin.path);
  if (origin.kind === "text") return [origin.name];
  if ("program" in origin) return [partsOf(origin.program.command)[0], ...partsOf(origin.program.cwd)];
  const url = URL.canParse(origin.url) ? new URL(origin.url) : undefined;
  return [url?.host, ...partsOf(url?.pathname).map((part) => (part.length <= 16 ? part : undefined))];
}

function labelAmong(source: Named, namesakes: Named[]): string {
  if (namesakes.length === 1) return source.name;
  const others = namesakes.filter((other) => other !== source).map(({ origin }) => cluesOf(origin));
  const clue = cluesOf(source.origin).find((each, at) => each && others.every((clues) => clues[at] !== each));
  return `${source.name} (${clue ?? namesakes.indexOf(source) + 1})`;
}

/** By id. */
export function labelsOf(sources: Named[]): Map<string, string> {
  const namesakesOf = ({ name }: Named) => sources.filter((other) => other.name === name);
  return new Map(sources.map((source) => [source.id, labelAmong(source, namesakesOf(source))]));
}

export function useSourceLabels(): Map<string, string> {
  const sources = useSources((state) => state.sources);
  return useMemo(() => labelsOf(sources), [sources]);
}
