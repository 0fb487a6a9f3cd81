// What a server's stderr says about why it stopped.

type Cause = [sign: RegExp, hint: string];

/** What a server logged long before is no cause. */
const RECENT_CHARACTERS = 8192;
const LAST_LINES = " Its last lines on stderr:\n";

/** How runtimes and loggers begin an error: `TypeError: …`, `pkg.KeyError: …`, `panic: …`, `[ERROR] …`. */
const ERROR_LINE =
  /^[\s|]*(Uncaught |Caused by: |Exception in thread ".*" |Unhandled exception\. )?([\w.$]*(Error|Exception)( \[\w+\])?(:|$)|(panic|fatal( error)?|error(\[\w+\])?):|thread '.*' panicked)|\b(ERROR|FATAL|CRITICAL)\b/;

const VARIABLE = /[Ee]nv(ironment)? var|\b[A-Z][A-Z\d_]*_(KEY|TOKEN|SECRET|URL|URI|ID|PASSWORD)\b/;
const SAYS_MISSING =
  /not (set|defined|found|provided|configured)|unset|missing|required|must be|please set|\b(needs?|empty|KeyError)\b/i;

const CAUSES: Cause[] = [
  [
    /Cannot find (module|package)|ModuleNotFoundError|No module named|can't open file/,
    "A file or package is missing. Check the path and the working folder, and that the server is built and its packages are installed.",
  ],
  [
    /EADDRINUSE|address already in use/i,
    "The server wants a port that is taken. If it speaks HTTP, connect to its URL.",
  ],
  [/heap out of memory|MemoryError/, "The server ran out of memory."],
  [/^usage:/i, "The server does not accept these arguments."],
];

const NEEDS_VARIABLE =
  "The server may need an environment variable. It gets only a minimal environment and the variables that you name.";

function recentLines(stderr: string): string[] {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes
  const plain = stderr.slice(-RECENT_CHARACTERS).replace(/\x1b\[[\d;]*m/g, "");
  return plain.split(/\r?\n/).filter((line) => line.trim() !== "");
}

const lastErrorAt = (lines: string[]) => lines.findLastIndex((line) => ERROR_LINE.test(line));

/** Python names the place in the frames above an error, and Node above the line of source that it quotes. */
function placeOf(lines: string[], errorAt: number): string | undefined {
  for (const line of lines.slice(Math.max(0, errorAt - 4), errorAt).reverse()) {
    const [, file, number] = /File "(.+)", line (\d+)/.exec(line) ?? /^(?!node:)(\S.*\.\w+):(\d+)$/.exec(line) ?? [];
    if (file) return `${file.split(/[\\/]/).at(-1)}:${number}`;
  }
  return undefined;
}

/** To follow a sentence of ours: the server's own last error, and then its last lines. */
export function lastWords(stderr: string): string {
  const lines = recentLines(stderr);
  const errorAt = lastErrorAt(lines);
  const place = placeOf(lines, errorAt);
  const error = lines[errorAt]?.replace(/^[\s|]+/, "").slice(0, 300);
  const named = error ? ` Its last error${place ? `, at ${place}` : ""}: ${error.replace(/[^.!?]$/, "$&.")}` : "";
  // A stack trace would push out the line that says what happened.
  const last = lines.filter((line) => !/^\s+at /.test(line)).slice(-10);
  if (last.length === 0 || (last.length === 1 && error)) return named;
  return `${named}${LAST_LINES}${last.map((line) => line.slice(0, 300)).join("\n")}`;
}

/** For where the server's stderr is shown anyway. Its last error stays. */
export const withoutLastWords = (message: string): string => message.split(LAST_LINES)[0] ?? "";

/** A guess is made from the last error and what follows it, or from the last lines of a server that names none. */
export function exitHint(stderr: string): string | undefined {
  const lines = recentLines(stderr);
  const errorAt = lastErrorAt(lines);
  const evidence = lines.slice(errorAt < 0 ? -10 : errorAt);
  const known = CAUSES.find(([sign]) => evidence.some((line) => sign.test(line)))?.[1];
  const lacksVariable = evidence.some((line) => VARIABLE.test(line) && SAYS_MISSING.test(line));
  return known ?? (lacksVariable ? NEEDS_VARIABLE : undefined);
}

/** Whether stderr gives a cause that a second start would meet again. */
export function failedToLoad(stderr: string): boolean {
  const lines = recentLines(stderr);
  const error = lines[lastErrorAt(lines)] ?? "";
  return /\b(Syntax|Indentation|Import)Error\b(?!.*JSON)/.test(error) || exitHint(stderr) !== undefined;
}
