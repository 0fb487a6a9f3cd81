import { create } from "zustand";
import { showDialog } from "../view/layout.ts";

/** The source that the review is of, and the recordings and HAR files that each source was given in this tab. */
export const useFitRequest = create<{ sourceId?: string; files: ReadonlyMap<string, File[]> }>(() => ({
  files: new Map(),
}));

export function setFitFiles(sourceId: string, change: (files: File[]) => File[]): void {
  useFitRequest.setState(({ files }) => ({ files: new Map(files).set(sourceId, change(files.get(sourceId) ?? [])) }));
}

/** A file takes the place of an earlier one of its name. */
export const addFitFiles = (sourceId: string, added: File[]): void =>
  setFitFiles(sourceId, (files) => [
    ...files.filter(({ name }) => !added.some((file) => file.name === name)),
    ...added,
  ]);

export function openFit(sourceId: string, files: File[] = []): void {
  if (files.length > 0) addFitFiles(sourceId, files);
  useFitRequest.setState({ sourceId });
  showDialog("fit");
}
