import { overlaysIn, type ReferencedFiles, withOverlays } from "../../core/wire/content.ts";
import { useDocuments } from "../sources/documents.ts";
import { openContent } from "../sources/open.ts";

/** Opens a copy of a source with these overlays applied. A dropped file has no path by which the source could keep it. */
export async function openWithOverlays(sourceId: string, files: File[]): Promise<void> {
  const content = useDocuments.getState().documents.get(sourceId)?.content;
  if (!content) return;
  const others: ReferencedFiles = content.files ? JSON.parse(await content.files.text()) : {};
  const added = await Promise.all(files.map(async (file) => ({ name: file.name, text: await file.text() })));
  const all = withOverlays(others, [...overlaysIn(others), ...added]);
  await openContent({ ...content, files: new Blob([JSON.stringify(all)]) });
}
