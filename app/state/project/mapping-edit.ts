import { useShallow } from "zustand/shallow";
import { parseJson } from "../../core/json/text.ts";
import { Problem } from "../../core/problem.ts";
import { listOf } from "../../core/text/phrases.ts";
import type { Contract } from "../../core/verdict/model.ts";
import type { MappedGroup, StoredReply } from "../../workers/documents/contract.ts";
import { judgeAgainst } from "../judge/judge.ts";
import { useQuery } from "../query.ts";
import { repliesOf, useHistory } from "../runs/history.ts";
import { useDocument, useDocuments } from "../sources/documents.ts";
import type { ToolMapping } from "./mapping.ts";
import { contractWork } from "./mapping-work.ts";
import { mappingsFor, setMapping } from "./project.ts";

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

/** The mappings of one tool or of all that can be used, and a notice that names the tools of the others. */
async function usableMappings(sourceId: string, toolId?: string) {
  const groups: MappedGroup[] = [];
  const broken: string[] = [];
  for (const { schemasSourceId, tools } of mappingsFor(sourceId)) {
    const schemasId = useDocuments.getState().documents.has(schemasSourceId ?? "") ? schemasSourceId : undefined;
    const chosen = Object.entries(tools).filter(([name]) => toolId === undefined || name === toolId);
    const lists = chosen.map(([, targets]) => targets);
    const missing = schemasId === undefined ? lists : await contractWork.missingIn(schemasId, lists);
    const usable = chosen.filter((_, index) => missing[index]?.length === 0);
    broken.push(...chosen.filter((tool) => !usable.includes(tool)).map(([name]) => name));
    if (schemasId !== undefined && usable.length > 0) groups.push({ schemasId, tools: usable });
  }
  const notices = broken.length > 0 ? [`Left out the broken mapping of ${listOf(broken, "and", 5)}.`] : [];
  return { groups, notices };
}

/** The output schemas of one mapped tool, or of all. */
export async function mappedSchemas(sourceId: string, toolId?: string) {
  const { groups, notices } = await usableMappings(sourceId, toolId);
  if (groups.length === 0 && notices.length > 0) throw new Problem("Every mapping is broken. Mend one first.");
  const file = await contractWork.mappedSchemas(groups);
  return { ...file, notices: [...notices, ...file.notices] };
}

/** The types and helpers of a source's tools. */
export async function typesModule(sourceId: string) {
  const { groups, notices } = await usableMappings(sourceId);
  return { content: await contractWork.typesModule(sourceId, groups), notices };
}

/** Which of a mapping's targets its description no longer has. Unset until that is known. */
export function useMissingTargets(mapping: ToolMapping | undefined): string[] | undefined {
  const { schemasId, targets = [] } = mapping ?? {};
  const revision = useDocument(schemasId)?.revision;
  const ask = () => (schemasId === undefined ? undefined : contractWork.missingIn(schemasId, [targets]));
  return useQuery(ask, [schemasId, JSON.stringify(targets), revision]).value?.[0];
}

/** An open description that has all the targets. */
export function useDescriptionWith(targets: string[]): string | undefined {
  const descriptions = useDescriptions();
  return useQuery(async () => {
    for (const id of descriptions) if ((await contractWork.missingIn(id, [targets]))[0]?.length === 0) return id;
    return undefined;
  }, [descriptions, JSON.stringify(targets)]).value;
}

/** Maps each of the tools that the source has to the same names in an open description. */
export async function mapAll(sourceId: string, schemasId: string, tools: Record<string, string[]>): Promise<void> {
  const known = new Set(
    useDocuments
      .getState()
      .documents.get(sourceId)
      ?.outline.tools.map(({ id }) => id),
  );
  for (const [toolId, targets] of Object.entries(tools)) {
    if (known.has(toolId)) await setMapping(sourceId, schemasId, toolId, targets);
  }
}

/** Its description need not be open. */
export const removeMapping = (sourceId: string, toolId: string): Promise<void> =>
  setMapping(sourceId, sourceId, toolId, []);
