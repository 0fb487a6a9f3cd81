import { useShallow } from "zustand/shallow";
import { parseJson } from "../../core/json/text.ts";
import type { Contract } from "../../core/verdict/model.ts";
import type { StoredReply } from "../../workers/documents/contract.ts";
import { judgeAgainst } from "../judge/judge.ts";
import { useQuery } from "../query.ts";
import { repliesOf, useHistory } from "../runs/history.ts";
import { useDocuments } from "../sources/documents.ts";
import { contractWork } from "./mapping-work.ts";
import { mappingsFor } from "./project.ts";

export type Suggested = Awaited<ReturnType<typeof contractWork.suggest>>["suggestions"][number];

/** Ranking reads every reply for every schema, so only the latest few are used. */
const MOST_REPLIES = 5;

/** Changes when a run of this tool ends or is removed. */
export const useRunStamp = (sourceId: string, toolId: string): string =>
  useHistory(({ entries }) => {
    const ended = entries.filter((entry) => entry.sourceId === sourceId && entry.toolId === toolId && entry.end);
    return `${ended.length} ${ended[0]?.id}`;
  });

/** The open sources that could lend a schema. */
export const useDescriptions = (): string[] =>
  useDocuments(
    useShallow(({ documents }) =>
      [...documents]
        .filter(([, { outline }]) => outline.kind === "openapi" || outline.kind === "schema")
        .map(([id]) => id),
    ),
  );

export function useSuggestions(sourceId: string, toolId: string, filter = "") {
  const descriptions = useDescriptions();
  const revisions = useDocuments(({ documents }) => descriptions.map((id) => documents.get(id)?.revision).join());
  const stamp = useRunStamp(sourceId, toolId);
  return useQuery(async () => {
    const replies = (await repliesOf(sourceId, toolId)).slice(0, MOST_REPLIES);
    const { suggestions, usable } = await contractWork.suggest(sourceId, toolId, descriptions, replies, filter);
    return { suggestions, replies: replies.filter((_, index) => usable[index]) };
  }, [sourceId, toolId, filter, descriptions, revisions, stamp]);
}

/** How many of the replies a schema accepts. */
export async function countValid(
  { schemasId, target }: Suggested,
  toolId: string,
  replies: StoredReply[],
): Promise<number> {
  const contract = parseJson(await contractWork.mappedContractText(schemasId, toolId, [target])) as Contract;
  let valid = 0;
  for (const { head, body } of replies) if ((await judgeAgainst(contract, head, body)).outcome === "valid") valid += 1;
  return valid;
}

/** The output schemas of one mapped tool, or of all. */
export function mappedSchemas(sourceId: string, toolId?: string) {
  const groups = mappingsFor(sourceId).flatMap(({ schemasSourceId: schemasId, tools }) => {
    const chosen = Object.entries(tools).filter(([name]) => toolId === undefined || name === toolId);
    return schemasId !== undefined && chosen.length > 0 ? [{ schemasId, tools: chosen }] : [];
  });
  return contractWork.mappedSchemas(groups);
}
