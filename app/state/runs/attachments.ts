// Files chosen for arguments. Only their names go into the arguments, so their bytes never pass through an editor.

import type { Request } from "../../core/call/model.ts";
import { filesOf } from "../../core/call/values.ts";
import type { FileMark } from "../../core/history/sent.ts";
import { Problem } from "../../core/problem.ts";
import { quote } from "../../core/text/phrases.ts";

const attached = new Map<string, File>();

const isSame = (a: Omit<FileMark, "as">, b: File) => a.size === b.size && a.lastModified === b.lastModified;

/** The argument that stands for the file. Another file of the same name gets a folder, which is not sent. */
export function attachFile(file: File, wanted = file.name): { $file: string } {
  let name = wanted;
  for (let copy = 2; !isSame(attached.get(name) ?? file, file); copy++) name = `${copy}/${file.name}`;
  attached.set(name, file);
  return { $file: name };
}

/** The files that a request sends, in the order of `filesOf`. */
export function attachmentsOf(request: Request): File[] {
  return filesOf(request).map((name) => {
    const file = attached.get(name);
    if (!file) throw new Problem(`The file ${quote(name)} is not attached in this tab. Choose it again.`);
    return file;
  });
}

export const attachedAs = (name: string): File | undefined => attached.get(name);

/** The file that a stored run sent, if it has been chosen again. */
export const attachedLike = (mark: FileMark): File | undefined =>
  [...attached.values()].find((file) => file.name === mark.name && isSame(mark, file));
