// Replies that nothing describes: an undocumented status or media type, and an MCP tool with no output schema.

import { childPointer } from "../../json/pointer.ts";
import { asArray, asObject, isObject, type Json, type JsonObject } from "../../json/value.ts";
import type { HttpTool, Place } from "../../model.ts";
import type { Source } from "../../sources/source.ts";
import { essenceOf, isJsonType } from "../../text/media-type.ts";
import { mediaTypeOf } from "../../verdict/head.ts";
import type { Contract, Notation, ReplyHead } from "../../verdict/model.ts";
import { notationOf } from "../../verdict/setting.ts";
import { describeSamples } from "../dialect.ts";
import { Samples } from "../samples.ts";
import type { Remedy } from "./mend.ts";

export type HttpHead = Extract<ReplyHead, { kind: "http" }>;

/** What the `$ref` at a place leads to. */
export function targetOf(source: Source, at: Place): { at: Place; value: JsonObject } | undefined {
  const { $ref } = asObject(source.valueAt(at));
  const { registry } = source.libraryAt(at);
  const target = typeof $ref === "string" ? registry.resolve($ref, registry.around(at)) : undefined;
  return target && isObject(target.value) ? { at: target.at, value: target.value } : undefined;
}

export function responsePlace(source: Source, tool: HttpTool, status: string): Place {
  const written = Object.keys(asObject(source.valueAt(`${tool.at}/responses`)));
  return childPointer(
    tool.at,
    "responses",
    written.find((key) => key.toUpperCase() === status.toUpperCase()) ?? status,
  );
}

function contentOf(mediaType: string, samples: Samples, notation: Notation): JsonObject {
  if (samples.values.length > 0) return { schema: describeSamples(samples.values, notation) };
  return mediaType.startsWith("text/") ? { schema: { type: "string" } } : {};
}

/** The values that it takes are those of the body, with the media type as their name. No body has no name. */
export function statusRemedy(source: Source, tool: HttpTool, { status, statusText }: HttpHead): Remedy {
  const notation = notationOf(source);
  const start = () => {
    const bodies = new Map<string, Samples>();
    return {
      take({ name, ...seen }) {
        if (name === undefined) return false;
        const samples = bodies.get(name) ?? new Samples();
        const isNew = !bodies.has(name);
        bodies.set(name, samples);
        return (seen.value !== null && samples.add(seen)) || isNew;
      },
      apply(responses) {
        const contents = [...bodies].map(([type, samples]) => [type, contentOf(type, samples, notation)] as const);
        const body =
          notation === "swagger"
            ? contents.find(([type]) => isJsonType(type))?.[1]
            : contents.length > 0 && { content: Object.fromEntries(contents) };
        // The reason phrase is the server's own text, which may say anything.
        const description = /^[A-Za-z' -]{1,40}$/.test(statusText) ? statusText : `Status ${status}`;
        return { ...responses, [status]: { description, ...body } };
      },
      message: () => `Document the status ${status} of ${tool.id}.`,
    } satisfies ReturnType<Remedy["start"]>;
  };
  return { kind: `status ${status}`, at: `${tool.at}/responses`, start };
}

export function mediaTypeRemedy(source: Source, tool: HttpTool, head: HttpHead, contract: Contract): Remedy {
  const notation = notationOf(source);
  const type = essenceOf(mediaTypeOf(head) ?? "");
  const response = responsePlace(source, tool, contract.status ?? "");
  const isSwagger = notation === "swagger";
  const start = () => {
    const samples = new Samples();
    return {
      take: (seen) => !isSwagger && seen.value !== null && samples.add(seen),
      apply(written) {
        if (isSwagger)
          return { ...written, produces: [...asArray(written.produces ?? source.valueAt("/produces")), type] };
        const content = asObject(written.content);
        const like =
          isJsonType(type) && isJsonType(contract.mediaType ?? "")
            ? asObject(content[contract.mediaType ?? ""]).schema
            : undefined;
        const added: Json = like === undefined ? contentOf(type, samples, notation) : { schema: like };
        return { ...written, content: { ...content, [type]: added } };
      },
      message: (label) => `Document the media type ${type} of ${isSwagger ? tool.id : label}.`,
    } satisfies ReturnType<Remedy["start"]>;
  };
  return { kind: `media ${type}`, at: isSwagger ? tool.at : (targetOf(source, response)?.at ?? response), start };
}
