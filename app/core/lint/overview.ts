import type { Place, Tool } from "../model.ts";
import { ANNOTATIONS } from "../schema/annotations.ts";
import type { SchemaObject } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";
import type { Source } from "../sources/load.ts";
import { hasOutputSchema, returnsNoBody, successSchemas } from "../sources/output-schema.ts";
import { viewAt } from "../sources/select.ts";
import type { Overview } from "./model.ts";

export function overviewOf(source: Source): Overview {
  const all: Tool[] = source.catalog.tools;
  const tools = all.filter((tool) => hasOutputSchema(tool) || !returnsNoBody(tool));
  const withoutSchema: string[] = [];
  const saysNothing: string[] = [];
  for (const tool of tools) {
    const places = successSchemas(tool);
    if (places.length === 0) withoutSchema.push(tool.id);
    else if (places.every((place) => isVacuous(source, place))) saysNothing.push(tool.id);
  }
  return { tools: tools.length, withSchema: tools.length - withoutSchema.length, withoutSchema, saysNothing };
}

/** Any value, any object or any array of those. */
function isVacuous(source: Source, place: Place): boolean {
  const view = viewAt(source, place);
  const seen = new Set<unknown>();
  const allowsAll = (schema: SchemaObject | boolean): boolean => {
    if (seen.has(schema)) return true;
    seen.add(schema);
    const shape = shapeOf(view, schema);
    const {
      type,
      properties = {},
      required = [],
      additionalProperties = true,
      items = true,
      propertyNames,
      ...rest
    } = shape.schema;
    const isContainer = type === undefined || [type].flat().every((name) => name === "object" || name === "array");
    const namesNothing = Object.keys(properties).length === 0 && required.length === 0;
    const hasNoRule = Object.keys(rest).every((keyword) => ANNOTATIONS.has(keyword)) && shape.conflicts.length === 0;
    const anyKey =
      typeof propertyNames !== "object" || Object.keys(propertyNames).every((key) => key === "$at" || key === "type");
    return (
      !shape.never &&
      isContainer &&
      namesNothing &&
      hasNoRule &&
      anyKey &&
      allowsAll(additionalProperties) &&
      allowsAll(items)
    );
  };
  return allowsAll(view.root);
}
