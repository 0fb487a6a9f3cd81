// Tools that work on files name them in plain text. A line that is a path is a record, and so is a name in a listing.
import type { Json } from "../json/value.ts";
import { soundsHarmful } from "./harm.ts";
import type { Filling } from "./records.ts";

const MOST_LINES = 200;
const ABSOLUTE = /^(\/(?!\/)|[A-Za-z]:\\)[^\p{Cc}]*$/u;
const LISTED_FILE = /^(?:\[\w+\] |[-*] )?(\w[\w .-]*\.\w{1,5})$/;

/** Hidden files and key files hold credentials more often than not. */
const isPrivate = (path: string) =>
  /[\\/]\.|\.(pem|key|p12|pfx|env)$/i.test(path) || soundsHarmful(path.split(/[\\/]/).at(-1) ?? "");

/** `text` is the reply to a call that lists things; the lines of a file that was read lead nowhere. */
export function pathsIn(text: string, context: Filling): Json[] {
  const folder = [...context.values()].find((value) => typeof value === "string" && ABSOLUTE.test(value));
  const paths = text.split("\n", MOST_LINES).flatMap((line) => {
    const name = LISTED_FILE.exec(line.trim())?.[1];
    if (ABSOLUTE.test(line.trim())) return [line.trim()];
    return name && typeof folder === "string" ? [`${folder.replace(/[\\/]$/, "")}/${name}`] : [];
  });
  return paths.filter((path) => !isPrivate(path)).map((path) => ({ path }));
}
