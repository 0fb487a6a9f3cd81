import { create } from "zustand";
import { toolKey } from "./runs.ts";

/** The arguments being written for each tool, as JSON text, by `toolKey`. */
export const useDrafts = create<Record<string, string>>(() => ({}));

export const useDraft = (sourceId: string, toolId: string): string | undefined =>
  useDrafts((drafts) => drafts[toolKey(sourceId, toolId)]);

export const setDraft = (sourceId: string, toolId: string, text: string) =>
  useDrafts.setState({ [toolKey(sourceId, toolId)]: text });
