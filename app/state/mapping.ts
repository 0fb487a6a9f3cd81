import type { Contract } from "../core/verdict/model.ts";

/** What a tool's replies are held to in place of its own schema, if the user has mapped it. */
export async function mappedContract(_sourceId: string, _toolId: string): Promise<Contract | undefined> {
  return undefined;
}
