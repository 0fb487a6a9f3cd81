import type { Contents, Offer } from "../../core/mcp/offers.ts";
import { proxyFetch } from "../proxy/proxy.ts";
import { liveWork, serverPath } from "./live.ts";

export async function fetchOffers(
  sourceId: string,
  has: { hasResources: boolean; hasPrompts: boolean },
): Promise<Offer[]> {
  const list = async (name: string, offered: boolean) =>
    offered ? (await proxyFetch(`${serverPath(sourceId)}/lists/${name}`)).text() : "[]";
  const [resource, template, prompt] = await Promise.all([
    list("resources", has.hasResources),
    list("resourceTemplates", has.hasResources),
    list("prompts", has.hasPrompts),
  ]);
  return liveWork.readOffers({ resource, template, prompt });
}

export type Reading = { uri: string } | { name: string; arguments: Record<string, string> };

export async function fetchContents(sourceId: string, params: Reading, signal: AbortSignal): Promise<Contents> {
  const what = "uri" in params ? "resource" : "prompt";
  const response = await proxyFetch(`${serverPath(sourceId)}/read/${what}`, { json: params, signal });
  return liveWork.readContents(await response.blob());
}
