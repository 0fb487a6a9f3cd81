import { membersOf, textOf, valueIn } from "./skim.ts";

/** The member of a 2026 result's `_meta` that names the server. */
const SERVER_INFO_KEY = "io.modelcontextprotocol/serverInfo";

/** What a server says of itself, in its exact bytes. */
export type Introduction = { serverInfo?: Uint8Array; instructions?: Uint8Array };

/** Reads the result of `initialize` or of `server/discover`. */
export function introductionIn(result: Map<string, Uint8Array>): Introduction {
  const serverInfo = result.get("serverInfo") ?? membersOf(result.get("_meta")).get(SERVER_INFO_KEY);
  return { serverInfo, instructions: result.get("instructions") };
}

/** The text that stands for a live server everywhere else. Each tool keeps the exact text that the server sent. */
export function snapshotText(protocol: string, introduction: Introduction, tools: Uint8Array[]): string {
  const about = Object.entries(introduction)
    .filter(([, bytes]) => valueIn(bytes) !== undefined)
    .map(([key, bytes]) => `"${key}":${textOf(bytes)},`);
  return `{"protocolVersion":${JSON.stringify(protocol)},${about.join("")}"tools":${listText(tools)}}`;
}

export const listText = (items: Uint8Array[]): string => `[\n${items.map(textOf).join(",\n")}\n]`;
