import type { SourceContent } from "../../core/wire/content.ts";
import { selectSource } from "../view/selection.ts";
import { requestSource } from "./open.ts";
import { listSource, type OpenSource, showContent } from "./sources.ts";
import { storeSource } from "./stored.ts";

/** Undoes closing a source, under the id that its drafts and runs are stored by. What was not running is not started. */
export async function reopenSource(source: OpenSource, content: SourceContent): Promise<void> {
  if (source.link !== "none") return void (await requestSource(source.origin));
  listSource({ ...source, status: "opening" });
  selectSource(source.id);
  if (await showContent(source.id, Promise.resolve(content))) await storeSource(source.id);
}
