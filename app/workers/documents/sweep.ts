// A sweep's plan before it runs, and what it saw at the rows of a schema tree.
import { memo } from "../../core/cached.ts";
import type { CallSettings } from "../../core/call/model.ts";
import type { SchemaRef } from "../../core/explore/names.ts";
import { nodeAt } from "../../core/explore/node.ts";
import { own } from "../../core/json/value.ts";
import type { HttpTool, Tool } from "../../core/model.ts";
import { messageOf, Problem } from "../../core/problem.ts";
import { markdownReport } from "../../core/report/markdown.ts";
import type { Sighting } from "../../core/report/model.ts";
import { Places } from "../../core/report/places.ts";
import type { Schema } from "../../core/schema/model.ts";
import { Masker } from "../../core/secrets/masker.ts";
import { viewOf } from "../../core/sources/select.ts";
import type { Source } from "../../core/sources/source.ts";
import { type Destination, settleDestination } from "../../core/sweep/destination.ts";
import type { PlannedTool, SweepChoices } from "../../core/sweep/model.ts";
import { planSweep, shownPlan } from "../../core/sweep/plan.ts";
import type { SourceOrigin } from "../../core/wire/origin.ts";
import { sourceById } from "./open.ts";

export { markdownReport };

export type PagePlan = {
  tools: PlannedTool[];
  destination?: Destination;
  /** Why there is no destination. */
  problem?: string;
  /** An operation that stands for them all where the server and the credentials are entered. */
  operation?: HttpTool;
};

export function plan(
  sourceId: string,
  origin: SourceOrigin,
  settings: CallSettings,
  choices: SweepChoices,
  secrets: string[],
): PagePlan {
  const source = sourceById(sourceId);
  const plans = planSweep(source, choices);
  const tools: Tool[] = source.catalog.tools;
  const operations = tools.filter((tool): tool is HttpTool => tool.kind === "http" && tool.route !== undefined);
  const schemes = new Set(operations.flatMap(({ security }) => security.flatMap(Object.keys)));
  const operation = operations[0] && { ...operations[0], security: [...schemes].map((name) => ({ [name]: [] })) };
  try {
    const { name, isLocal } = settleDestination(plans, origin, settings);
    return { tools: plans.map(shownPlan), operation, destination: { name: new Masker(secrets).text(name), isLocal } };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { tools: plans.map(shownPlan), operation, problem: messageOf(error) };
  }
}

const placesOf = memo((source: Source) => new Places(source));

/** Those of the sweep whose rows were last asked for. */
let loaded: { id: string; sightings: Promise<Record<string, Sighting>> } | undefined;

/** For each row, what replies had there. Nothing for any if no reply was held to this schema. */
export async function sightingsOf(
  ref: SchemaRef,
  keys: string[],
  id: string,
  stored: Blob,
): Promise<(Sighting | undefined)[]> {
  if (loaded?.id !== id) loaded = { id, sightings: stored.text().then(JSON.parse) };
  const sightings = await loaded.sightings;
  const source = sourceById(ref.sourceId);
  const view = viewOf(source, ref.selector);
  const at = (schema: Schema) => (typeof schema === "object" && schema.$at !== undefined ? schema.$at : undefined);
  const seen = (place?: string) =>
    place === undefined ? undefined : own(sightings, placesOf(source).lastingOf(place));
  if (!view || !seen(at(view.root))) return [];
  return keys.map((key) => {
    const { child, outline } = nodeAt(view, key);
    const place = at(child.schema);
    if (place === undefined || child.kind === "clause" || outline.shape.schema.writeOnly) return undefined;
    const { count = 0, sample = seen(outline.element.schema.$at)?.sample } = seen(place) ?? {};
    return { count, sample: count > 0 ? sample : undefined };
  });
}
