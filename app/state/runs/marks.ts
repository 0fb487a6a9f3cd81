// The fields that the user has marked as secret or plain, for each source.
import { own } from "../../core/json/value.ts";
import type { Marks } from "../../core/secrets/classify.ts";
import { once } from "../on-use.ts";
import { marksOf, useSecrets } from "../secrets.ts";
import { collection } from "../store/store.ts";

const stored = collection<Marks>("marks");

const setMarks = (sourceId: string, marks: Marks = {}) =>
  useSecrets.setState((state) => ({ marks: { ...state.marks, [sourceId]: marks } }));

export function setMark(sourceId: string, name: string, mark?: Marks[string]): void {
  const { [name]: _before, ...others } = marksOf(sourceId) ?? {};
  const marks = mark ? { ...others, [name]: mark } : others;
  setMarks(sourceId, marks);
  void stored.put(sourceId, marks);
}

export const useMarks = (sourceId: string): Marks | undefined => useSecrets(({ marks }) => own(marks, sourceId));

export const startMarks: () => Promise<void> = once(async () => {
  stored.watch(setMarks);
  const records = await stored.list();
  useSecrets.setState(({ marks }) => ({ marks: { ...Object.fromEntries(records), ...marks } }));
});

export const clearMarks = stored.clear;
