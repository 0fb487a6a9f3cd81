import { loadSource, type Source } from "../core/sources/load.ts";
import type { SourceContent } from "../core/wire/content.ts";
import { readerOf } from "../core/wire/files.ts";

export async function loadContent({ name, address, text, files }: SourceContent): Promise<Source> {
  const reader = readerOf(files ? JSON.parse(await files.text()) : {});
  return loadSource({ name, address, text: await text.text() }, reader);
}
