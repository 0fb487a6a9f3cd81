import { loadSource, type Reader, type Source, type SourceInput } from "../sources/load.ts";
import { overlaysIn, type ReferencedFiles, type SourceContent } from "./content.ts";
import { readerOf } from "./files.ts";

export async function readContent({ name, address, text, files }: SourceContent): Promise<[SourceInput, Reader]> {
  const others: ReferencedFiles = files ? JSON.parse(await files.text()) : {};
  return [{ name, address, text: await text.text(), overlays: overlaysIn(others) }, readerOf(others)];
}

export const loadContent = async (content: SourceContent): Promise<Source> =>
  loadSource(...(await readContent(content)));
