// What a server offers besides tools: resources, resource templates and prompts.
import { parseJson, tryParseJson } from "../json/text.ts";
import { asArray, asObject, asText, type Json } from "../json/value.ts";
import { readBlock } from "../reply/content.ts";
import type { ContentBlock } from "../reply/model.ts";

export type Offer = {
  kind: "resource" | "template" | "prompt";
  name: string;
  /** A resource's URI, or its template. */
  uri?: string;
  description?: string;
  arguments: { name: string; description?: string; required: boolean }[];
};

/** Each is the text of a JSON array. */
export type OfferLists = Record<Offer["kind"], string>;

/** `role` is set on a prompt's messages. */
export type Contents = { error?: string; blocks: (ContentBlock & { role?: string })[]; omitted: number };

const MOST_BLOCKS = 100;

export function offersOf(lists: OfferLists): Offer[] {
  return (["resource", "template", "prompt"] as const).flatMap((kind) =>
    asArray(tryParseJson(lists[kind])).map((json) => offerOf(kind, json)),
  );
}

function offerOf(kind: Offer["kind"], json: Json): Offer {
  const item = asObject(json);
  const uri = asText(item.uri ?? item.uriTemplate);
  const parameters = asArray(item.arguments).map(asObject);
  return {
    kind,
    name: asText(item.name) ?? uri ?? "",
    uri,
    description: asText(item.description ?? item.title),
    arguments: parameters.map(({ name, description, required }) => ({
      name: asText(name) ?? "",
      description: asText(description),
      required: required === true,
    })),
  };
}

/** Reads the reply to `resources/read` or `prompts/get`. */
export function contentsOf(replyText: string): Contents {
  const reply = asObject(parseJson(replyText));
  if (reply.error !== undefined) {
    return {
      error: asText(asObject(reply.error).message) ?? "The server answered with an error.",
      blocks: [],
      omitted: 0,
    };
  }
  const { contents, messages } = asObject(reply.result);
  const parts = [
    ...asArray(contents).map((resource) => ({ role: undefined, content: { type: "resource", resource } })),
    ...asArray(messages).map(asObject),
  ];
  const blocks = parts
    .slice(0, MOST_BLOCKS)
    .map(({ role, content }) => ({ ...readBlock(content ?? null), role: asText(role) }));
  return { blocks, omitted: parts.length - blocks.length };
}
