// Schemas from one open source that describe the replies of another's tools. The project file holds them.
import { useEffect, useState } from "react";
import { create } from "zustand";
import type { SchemaRef } from "../../core/explore/names.ts";
import { mappingOf } from "../../core/project/mappings.ts";
import type { Contract } from "../../core/verdict/model.ts";
import { judgeAgain } from "../judge/options.ts";
import { useQuery } from "../query.ts";
import { useDocument, useDocuments } from "../sources/documents.ts";
import { contractWork } from "./mapping-work.ts";

/** `schemasId` is unset while the source of the schemas is not open. */
export type ToolMapping = {
  schemasId?: string;
  schemasName: string;
  targets: string[] /** All that borrow from that source. */;
  tools: Record<string, string[]>;
};

type Project = typeof import("./project.ts");

let loading: Promise<Project> | undefined;

/** The project's code is no part of the first paint. */
function project(): Promise<Project> {
  loading ??= import("./project.ts").then(async (module) => {
    await module.startProject();
    judgeAgainOnChange(module);
    return module;
  });
  return loading;
}

/** A verdict by a borrowed schema is stale once the mapping changes, or its description is opened, edited or closed. */
function judgeAgainOnChange({ useProject, openIdOf }: Project): void {
  const stampOf = () => {
    const { documents } = useDocuments.getState();
    const revisionOf = (key: string) => documents.get(openIdOf(key) ?? "")?.revision;
    return JSON.stringify(
      useProject.getState().mappings.map((each) => [each, openIdOf(each.source), revisionOf(each.schemas)]),
    );
  };
  let stamp = stampOf();
  const check = () => {
    if (stamp === stampOf()) return;
    stamp = stampOf();
    judgeAgain();
  };
  useProject.subscribe(check);
  useDocuments.subscribe(check);
}

function mappingIn({ mappingsFor }: Project, sourceId: string, toolId: string): ToolMapping | undefined {
  const { documents } = useDocuments.getState();
  const outline = documents.get(sourceId)?.outline;
  const tool = outline?.tools.find(({ id }) => id === toolId);
  const found = outline && tool && mappingOf(mappingsFor(sourceId), { ...tool, kind: outline.kind });
  if (!found) return undefined;
  const { schemasSourceId, schemasName, targets, tools } = found;
  const isOpen = schemasSourceId !== undefined && documents.has(schemasSourceId);
  return { schemasId: isOpen ? schemasSourceId : undefined, schemasName, targets, tools };
}

/** What a tool's replies are held to, if it has no schema and the user has mapped it. */
export async function mappedContract(sourceId: string, toolId: string): Promise<Contract | undefined> {
  if (useDocuments.getState().documents.get(sourceId)?.outline.kind !== "mcp") return undefined;
  const mapping = mappingIn(await project(), sourceId, toolId);
  if (mapping?.schemasId === undefined) return undefined;
  const [text, { parseJson }] = await Promise.all([
    contractWork.mappedContractText(mapping.schemasId, toolId, mapping.targets),
    import("../../core/json/text.ts"),
  ]);
  return parseJson(text) as Contract;
}

/** Follows the project file and the open sources. */
export function useMapping(sourceId: string, toolId: string): ToolMapping | undefined {
  const isMcp = useDocument(sourceId)?.outline.kind === "mcp";
  const [module, setModule] = useState<Project>();
  const [, setRound] = useState(0);
  useDocuments();
  useEffect(() => {
    if (isMcp) void project().then(setModule);
  }, [isMcp]);
  useEffect(() => module?.useProject.subscribe(() => setRound((round) => round + 1)), [module]);
  return module && mappingIn(module, sourceId, toolId);
}

/** Which of several alternatives the tree shows. */
export const useShownTarget = create<{ target?: string }>(() => ({}));

export const shownTargetOf = ({ targets }: ToolMapping, wish: string | undefined) =>
  targets.find((target) => target === wish) ?? targets[0];

/** The schema to draw for a mapped tool. */
export function useMappedSchema(sourceId: string, toolId: string): SchemaRef | undefined {
  const mapping = useMapping(sourceId, toolId);
  const wish = useShownTarget(({ target }) => target);
  const [schemasId, target] = [mapping?.schemasId, mapping && shownTargetOf(mapping, wish)];
  const revision = useDocument(schemasId)?.revision;
  const ask = async () =>
    schemasId && target
      ? { sourceId: schemasId, selector: await contractWork.selectorFor(schemasId, target) }
      : undefined;
  return useQuery(ask, [schemasId, target, revision]).value;
}
