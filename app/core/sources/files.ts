import { percentDecode } from "../call/encode.ts";
import { equalJson } from "../json/equal.ts";
import { valueAt } from "../json/pointer.ts";
import type { Json } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import type { Finding, Place } from "../model.ts";
import type { OverlayText } from "../overlay/model.ts";
import { messageOf, Problem } from "../problem.ts";
import type { Registry, Wanted } from "../schema/registry.ts";
import { parseDocument, withoutByteOrderMark, withoutCopyMarks } from "../text/document.ts";
import { locate } from "../text/locate.ts";
import { parseYaml } from "../text/yaml.ts";
import type { Source } from "./source.ts";

export type SourceInput = {
  text: string;
  name: string;
  /** The URL of the main file, which references to other files are resolved against. */
  address?: string;
  /** Applied in this order. Lines and columns stay those of the text. */
  overlays?: OverlayText[];
};

/** Changes the value of each file as it is read. The main file's key is empty. */
type Revise = (value: Json, key: string) => Json;

/** Gives the text of a file that a description refers to, or throws to refuse it. The caller owns the policy. */
export type Reader = (address: string) => Promise<string>;

type File = { name: string; text: string; value: Json; hasLines: boolean };

const READS_AT_ONCE = 32;

/** Finds identifiers, anchors and references to other files. A file without any needs no walk. */
const NOT_PLAIN =
  /\$(?:(?:id|anchor|dynamicAnchor|recursiveAnchor)["']?\s*:|(?:ref|dynamicRef)["']?\s*:\s*["']?[^#"'\s{])/;

/** The user's files: the main one, whose key is empty, and those that it refers to. */
export class Files {
  readonly main: File;
  readonly address: string;
  readonly findings: Finding[] = [];
  readonly unparsed: Source["unparsed"] = [];
  readonly #files = new Map<string, File>();
  readonly #revise: Revise | undefined;

  constructor({ text, name, address = "outshape:/main" }: SourceInput, revise?: Revise) {
    this.#revise = revise;
    this.address = new URL(address).href;
    this.main = this.#parse("", name, text);
  }

  get count(): number {
    return this.#files.size;
  }

  valueAt(place: Place): Json | undefined {
    const [key, pointer] = splitPlace(place);
    return valueAt(this.#files.get(key)?.value, pointer);
  }

  fileOf(place: Place): { name: string; text: string; pointer: string } | undefined {
    const [key, pointer] = splitPlace(place);
    const file = this.#files.get(key);
    return file && { name: file.name, text: file.text, pointer };
  }

  /** `api.yaml:12:7 /paths/~1pets`. A file of one line, such as a live server's list, has no useful position. */
  describePlace(place: Place): string {
    const file = this.fileOf(place);
    const span = file && this.#files.get(splitPlace(place)[0])?.hasLines ? locate(file.text, file.pointer) : undefined;
    return file && span ? `${file.name}:${span.line}:${span.column} ${file.pointer}` : place;
  }

  /** A number or a flag as it is spelled in the text, such as `007`, unless an alias or an overlay put it there. */
  spellingAt(place: Place): string | undefined {
    const file = this.fileOf(place);
    const span = file && locate(file.text, file.pointer);
    const word = span && /[\w.+-]+$/.exec(file.text.slice(Math.max(span.start, span.end - 400), span.end))?.[0];
    return word &&
      equalJson(
        parseYaml(word, () => {}),
        this.valueAt(place),
      )
      ? word
      : undefined;
  }

  /** Adds the main file to the registry, then every file that it leads to. One that cannot be read is noted there. */
  async register(registry: Registry, reader?: Reader): Promise<void> {
    const isPlain = ({ text }: File) => registry.reading.manner === "openapi" && !this.#revise && !NOT_PLAIN.test(text);
    registry.spellingAt = (place) => this.spellingAt(place);
    let wanted = registry.add(this.main.value, "", this.address, isPlain(this.main));
    while (reader && wanted.length > 0) {
      const firstChoices = wanted.flatMap(([address]) => address ?? []);
      const addresses = [...new Set(firstChoices)].filter(
        (address) => !registry.has(address) && !registry.refusals.has(address),
      );
      const found: Wanted[][] = [];
      for (let start = 0; start < addresses.length; start += READS_AT_ONCE) {
        const batch = addresses.slice(start, start + READS_AT_ONCE);
        for (const read of await Promise.all(batch.map((address) => this.#read(address, reader, registry)))) {
          if (read) found.push(registry.add(read.file.value, `${read.key}#`, read.address, isPlain(read.file)));
        }
      }
      const secondChoices = wanted.filter(([first = "", second]) => second && !registry.has(first));
      wanted = [...found.flat(), ...secondChoices.map((choices) => choices.slice(1))];
    }
  }

  async #read(address: string, reader: Reader, registry: Registry) {
    const key = relativeAddress(this.address, address);
    const name = percentDecode(key);
    let text: string | undefined;
    try {
      if (this.count >= LIMITS.files) throw new Problem(`A description may have at most ${LIMITS.files} files.`);
      text = await reader(address);
      return { address, key, file: this.#parse(key, name, text) };
    } catch (error) {
      const message = text === undefined ? messageOf(error) : `${name}: ${messageOf(error)}`;
      if (text !== undefined) this.unparsed.push({ root: `${key}#`, message });
      registry.refusals.set(address, message);
      return undefined;
    }
  }

  #parse(key: string, name: string, written: string): File {
    const text = withoutCopyMarks(withoutByteOrderMark(written));
    const warn = (message: string) =>
      this.findings.push({ rule: "repeated-key", severity: "warning", message: `${name}: ${message}` });
    const value = parseDocument(text, name, warn);
    const hasLines = text.trim().includes("\n");
    const file = { name, text, value: this.#revise ? this.#revise(value, key) : value, hasLines };
    this.#files.set(key, file);
    return file;
  }
}

function splitPlace(place: Place): [key: string, pointer: string] {
  const mark = place.startsWith("/") ? -1 : place.indexOf("#");
  return [place.slice(0, Math.max(mark, 0)), place.slice(mark + 1)];
}

/** The address as seen from the main file's folder, or whole when it is elsewhere. */
function relativeAddress(main: string, address: string): string {
  const [from, to] = [main.split("?")[0]?.split("/").slice(0, -1) ?? [], address.split("/")];
  const differs = from.findIndex((part, index) => part !== to[index]);
  const shared = differs === -1 ? from.length : differs;
  // The first three parts are the scheme, nothing, and the host.
  if (shared < Math.min(3, from.length)) return address;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/") || ".";
}
