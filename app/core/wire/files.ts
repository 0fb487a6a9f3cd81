// A description that is split over files is read once, where the files are, and travels as one `ReferencedFiles`.
import { own } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import { messageOf, Problem } from "../problem.ts";
import { loadSource, type Reader, type SourceInput } from "../sources/load.ts";
import type { ReferencedFiles } from "./content.ts";

/** Every file that loading asks for. A text that does not load gives what was read so far: its reader will say why. */
export async function gatherFiles(input: SourceInput, reader: Reader): Promise<ReferencedFiles | undefined> {
  const files: ReferencedFiles = {};
  let size = 0;
  await loadSource(input, async (address) => {
    try {
      const text = await reader(address);
      size += text.length;
      if (size > LIMITS.bytes) throw new Problem(`The files together pass the limit of ${LIMITS.bytes / 2 ** 20} MB.`);
      files[address] = text;
      return text;
    } catch (error) {
      files[address] = { refused: messageOf(error) };
      throw error;
    }
  }).catch(() => {});
  return Object.keys(files).length > 0 ? files : undefined;
}

export const readerOf =
  (files: ReferencedFiles): Reader =>
  async (address) => {
    const file = own(files, address);
    if (typeof file === "string") return file;
    throw new Problem(
      file?.refused ?? "A text on its own reads no other file. Open the description by its path, URL or folder.",
    );
  };
