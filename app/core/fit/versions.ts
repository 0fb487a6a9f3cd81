// A source with some changes made: as edited files or as an overlay, and loaded from those.

import { cached } from "../cached.ts";
import { isRecording } from "../evidence/recording-lines.ts";
import { tryParseJson } from "../json/text.ts";
import { asArray, type Json } from "../json/value.ts";
import type { OverlayText } from "../overlay/model.ts";
import { readOverlay } from "../overlay/read.ts";
import { loadSource, type Reader, type Source, type SourceInput } from "../sources/load.ts";
import type { ChangedFile } from "./changed-file.ts";
import type { Planned } from "./plan.ts";
import { actionsOf, revise, rootOf } from "./revise.ts";
import { rewrite } from "./text/rewrite.ts";
import { writeDocument } from "./text/write.ts";

const NO_ADDRESS = "outshape:/main";

export class Versions {
  readonly source: Source;
  readonly #input: SourceInput;
  readonly #reader: Reader | undefined;

  /** `source` is what `input` loads as. */
  constructor(source: Source, input: SourceInput, reader?: Reader) {
    const text = source.fileOf("")?.text ?? input.text;
    // A recording's tool list is a small part of its file, which is never edited.
    const address = isRecording(input.text) ? undefined : input.address;
    // A live server's list, or compact JSON that is in no file, has no layout to keep.
    const compact = !address?.startsWith("file:") && !/\n[ \t]/.test(text) ? tryParseJson(text) : undefined;
    const texts = new Map<string, Promise<string>>();
    this.source = source;
    this.#input = { ...input, address, text: compact === undefined ? text : writeDocument(compact, true) };
    this.#reader = reader && ((address) => cached(texts, address, () => reader(address)));
  }

  /** Whether there is a file or an overlay that the changes could be written to. */
  get isEditable(): boolean {
    return this.hasOverlays || Boolean(this.#input.address?.startsWith("file:"));
  }

  get hasOverlays(): boolean {
    return Boolean(this.#input.overlays?.length);
  }

  /** The files that differ. What the source's overlays do to them is written in too. */
  files(changes: Planned[], withMain = false): ChangedFile[] {
    const { source, hasOverlays } = this;
    const { files } = revise(source, changes);
    const changed: ChangedFile[] = [];
    for (const key of new Set([...(withMain ? [""] : []), ...files.keys()])) {
      const held = source.valueAt(rootOf(key)) ?? null;
      const address = key === "" ? this.#input.address : new URL(key, this.#input.address ?? NO_ADDRESS).href;
      const name = key || this.#input.name;
      const before = key === "" ? this.#input.text : (source.fileOf(rootOf(key))?.text ?? "");
      const rewritten = rewrite(before, name, files.get(key)?.root ?? held, hasOverlays ? undefined : held);
      changed.push({ ...rewritten, name, address, before, isMain: key === "" });
    }
    return changed;
  }

  /** `earlier` is an overlay that the source has already, and that the changes are added to. */
  overlay(changes: Planned[], { name, text }: { name: string; text?: string }): ChangedFile {
    const actions = actionsOf(this.source, revise(this.source, changes)) as Json[];
    if (text === undefined) {
      const info = { title: `${this.source.catalog.title}, fitted to its replies`, version: "1.0.0" };
      const written = writeDocument({ overlay: "1.1.0", info, actions }, /\.json$/i.test(name));
      return { name, before: "", text: written, splices: [] };
    }
    const earlier = readOverlay({ name, text }).document;
    return {
      name,
      before: text,
      ...rewrite(text, name, { ...earlier, actions: [...asArray(earlier.actions), ...actions] }),
    };
  }

  /** Reads the changed texts afresh, which is what makes a verdict on them a proof. */
  async load(changes: Planned[], asOverlay: boolean): Promise<Source> {
    const input = this.#input;
    if (changes.length === 0) return this.source;
    if (asOverlay) {
      const added: OverlayText = this.overlay(changes, { name: "The new overlay.json" });
      return loadSource({ ...input, overlays: [...(input.overlays ?? []), added] }, this.#reader);
    }
    const files = this.files(changes);
    const text = files.find(({ isMain }) => isMain)?.text ?? input.text;
    const reader = this.#reader;
    const changedText = (address: string) => files.find((file) => !file.isMain && file.address === address)?.text;
    return loadSource({ ...input, text }, reader && (async (address) => changedText(address) ?? reader(address)));
  }
}
