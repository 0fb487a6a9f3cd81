// The open sources as the store keeps them: without secrets, and with enough text to browse them unstarted.
import { Problem } from "../../core/problem.ts";
import type { SourceContent } from "../../core/wire/content.ts";
import { nameOf } from "../../core/wire/identity.ts";
import type { SourceOrigin } from "../../core/wire/origin.ts";
import { blobCollection, collection } from "../store/store.ts";
import { useDocuments, workerGroup } from "./documents.ts";
import { findSource, showContent } from "./sources.ts";

export type StoredSource = {
  name: string;
  origin: SourceOrigin;
  openedAt: number;
  /** A file is read again, so it has this only while it does not load: its last good version. */
  content?: { name: string; address?: string; hasFiles: boolean; revision?: string };
};

/** Reading a field of the wrong kind throws, which counts as a refusal. */
function isStoredSource(value: unknown): boolean {
  const { name, origin, openedAt } = value as StoredSource;
  const words = "program" in origin ? [origin.program.command, ...origin.program.args] : [];
  return typeof openedAt === "number" && [name, nameOf(origin), ...words].every((each) => typeof each === "string");
}

export const storedSources = collection<StoredSource>("sources", 1, isStoredSource);
const texts = blobCollection("source-texts");
const files = blobCollection("source-files");
const known = new Map<string, StoredSource>();

export const sourceWork = workerGroup<typeof import("../../workers/documents/sources.ts")>("sources");

export const openedAtOf = (id: string): number => known.get(id)?.openedAt ?? Date.now();

export async function listStored(): Promise<[id: string, stored: StoredSource][]> {
  const list = await storedSources.list();
  for (const [id, stored] of list) known.set(id, stored);
  return list;
}

export async function storedContent(id: string, { content }: StoredSource): Promise<SourceContent> {
  const [text, referenced] = await Promise.all([texts.get(id), content?.hasFiles ? files.get(id) : undefined]);
  if (!content || !text) throw new Problem("The text of this source could not be read from the store.");
  return { name: content.name, address: content.address, text, files: referenced };
}

/** A server may echo a token in its list. The user's own text is stored as it is. */
async function storeText(id: string, origin: SourceOrigin, content: SourceContent, known: string[]): Promise<boolean> {
  const secrets = origin.kind === "text" ? [] : known;
  const masked = (blob: Blob) => (secrets.length > 0 ? sourceWork.masked(blob, secrets) : blob);
  const [text, referenced] = await Promise.all([masked(content.text), content.files && masked(content.files)]);
  if (!findSource(id)) return false;
  return (await Promise.all([texts.put(id, text), !referenced || files.put(id, referenced)])).every(Boolean);
}

export async function storeSource(id: string, { isLastGood = false } = {}): Promise<void> {
  const [{ maskText, secretValues, useSecrets }, { withoutSecrets }] = await Promise.all([
    import("../secrets.ts"),
    import("../../core/wire/origin-secrets.ts"),
  ]);
  const source = findSource(id);
  const content = useDocuments.getState().documents.get(id)?.content;
  if (!source || !content) return;
  const { origin, openedAt } = source;
  const revision = isLastGood ? undefined : source.revision;
  const stored: StoredSource = {
    name: maskText(source.name),
    origin: withoutSecrets(origin, secretValues(), useSecrets.getState().plainVariables),
    openedAt,
  };
  if (origin.kind !== "file" || isLastGood) {
    const address = content.address?.replace(/\?.*/, "");
    stored.content = { name: maskText(content.name), address, hasFiles: content.files !== undefined };
    const isStored = revision !== undefined && revision === known.get(id)?.content?.revision;
    if (isStored || (await storeText(id, origin, content, secretValues()))) stored.content.revision = revision;
  }
  if (!findSource(id)) return;
  const isMended = known.get(id)?.content && !stored.content;
  known.set(id, stored);
  await Promise.all([storedSources.put(id, stored), ...(isMended ? [texts.remove(id), files.remove(id)] : [])]);
}

/** Makes sure that what is shown of a source outlasts a reload. */
export async function storeLastGood(id: string): Promise<void> {
  if (!known.get(id)?.content) await storeSource(id, { isLastGood: true });
}

/** Shows the stored text of a source that shows nothing yet. Without any, it does nothing. */
export async function showLastGood(id: string): Promise<void> {
  if (useDocuments.getState().documents.has(id)) return;
  const stored = await storedSources.get(id);
  if (!stored?.content) return;
  known.set(id, stored);
  await showContent(id, storedContent(id, stored), () => {});
}

export async function forgetSource(id: string): Promise<void> {
  known.delete(id);
  await Promise.all([storedSources.remove(id), texts.remove(id), files.remove(id)]);
}
