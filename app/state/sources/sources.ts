import { create } from "zustand";
import { messageOf } from "../../core/problem.ts";
import type { SourceContent } from "../../core/wire/content.ts";
import type { SourceOrigin } from "../../core/wire/origin.ts";
import { closeDocument, openDocument } from "./documents.ts";

export type OpenSource = {
  id: string;
  /** Its label, or its own title, once it has loaded. */
  name: string;
  /** A demo that is still starting has a `text` origin. */
  origin: SourceOrigin;
  /** `ready` means that `useDocument(id)` has it. */
  status: "opening" | "ready" | "failed";
  /** Why it failed. On a `ready` source, why what is shown is not its latest text. */
  problem?: string;
  /** What the proxy has of it. A pasted source, and one that was restored but not started, has `none`. */
  link: "none" | "opening" | "open" | "failed";
  /** That of the text which was last read, where the proxy supplies it. */
  revision?: string;
  refusedHosts?: string[];
  /** Orders the tabs. */
  openedAt: number;
};

/** `restored` turns true once the sources of the command line and of the last visit are listed. */
export const useSources = create<{ sources: OpenSource[]; restored: boolean }>(() => ({
  sources: [],
  restored: false,
}));

export const findSource = (id: string | undefined): OpenSource | undefined =>
  useSources.getState().sources.find((source) => source.id === id);

export const useSource = (id: string | undefined): OpenSource | undefined =>
  useSources(({ sources }) => sources.find((source) => source.id === id));

export function listSource(source: OpenSource): void {
  const others = useSources.getState().sources.filter(({ id }) => id !== source.id);
  useSources.setState({ sources: [...others, source].sort((a, b) => a.openedAt - b.openedAt) });
}

export function changeSource(id: string, change: Partial<OpenSource>): void {
  const source = findSource(id);
  if (source) listSource({ ...source, ...change });
}

export function unlistSource(id: string): void {
  useSources.setState(({ sources }) => ({ sources: sources.filter((source) => source.id !== id) }));
  closeDocument(id);
}

/** What could be browsed before stays so. */
export function reportProblem(id: string, problem: string): void {
  changeSource(id, { problem, status: findSource(id)?.status === "ready" ? "ready" : "failed" });
}

const latestLoad = new Map<string, Promise<SourceContent>>();

/** Shows new text for a listed source, unless newer text overtakes it. Resolves to whether it is now shown. */
export async function showContent(
  id: string,
  pending: Promise<SourceContent>,
  onProblem: (id: string, problem: string) => unknown = reportProblem,
): Promise<boolean> {
  latestLoad.set(id, pending);
  const isWanted = () => latestLoad.get(id) === pending && findSource(id) !== undefined;
  try {
    const content = await pending;
    if (!isWanted()) return false;
    const { title } = await openDocument(id, content);
    if (!findSource(id)) closeDocument(id);
    if (!isWanted()) return false;
    changeSource(id, {
      name: findSource(id)?.origin.label ?? (title || content.name),
      status: "ready",
      problem: undefined,
    });
    return true;
  } catch (error) {
    if (isWanted()) await onProblem(id, messageOf(error));
    return false;
  } finally {
    if (latestLoad.get(id) === pending) latestLoad.delete(id);
  }
}
