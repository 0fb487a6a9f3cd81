// What can go wrong between a client and a server, each with its likely cause.
import type { Finding } from "../model.ts";
import { quote } from "../text/phrases.ts";

type Cause = [sign: RegExp, hint: string];

/** What a server logged long before is no cause. */
const RECENT_CHARACTERS = 8192;

const causeOf = (causes: Cause[], text: string) =>
  causes.find(([sign]) => sign.test(text.slice(-RECENT_CHARACTERS)))?.[1];

export const errorFinding = (rule: string, message: string, hint?: string): Finding => ({
  rule,
  severity: "error",
  message,
  ...(hint && { hint }),
});

export const warningFinding = (rule: string, message: string, hint?: string): Finding => ({
  ...errorFinding(rule, message, hint),
  severity: "warning",
});

const STDOUT_CAUSES: Cause[] = [
  [/^\s*[{[]\s*$/, "A message must stand on one line. Serialize it without indentation."],
  [/^content-length:/i, "MCP has no Content-Length framing. Write each message as one line."],
  [/^> .*@\d/, "This is the banner of npm run. Start the server with node, or add --silent."],
  [/^\{"/, "A JSON logger such as pino writes to stdout by default. Give it stderr (file descriptor 2)."],
  [
    /\b(listening|running) (on|at)\b.*(https?:|port)/i,
    "If this server speaks HTTP, connect to its URL. Otherwise log to stderr: stdout carries only messages.",
  ],
];

export const stdoutLog = (line: string): Finding =>
  warningFinding(
    "stdout-log",
    `The server wrote to stdout something that is no JSON-RPC message: ${quote(line)}.`,
    causeOf(STDOUT_CAUSES, line) ??
      "Log to stderr, as console.error does. Some clients disconnect on anything else on stdout.",
  );

export const gluedMessage = (prefix: string): Finding =>
  errorFinding(
    "stdout-log",
    `The server wrote ${quote(prefix)} to stdout on the same line as a message.`,
    "Other clients cannot read that line, and wait until they time out. Log to stderr.",
  );

export const strayBody = (text: string): Finding =>
  errorFinding("malformed-envelope", `The server sent something that is no JSON-RPC message: ${quote(text)}.`);

export function wrongId(id: string | undefined, awaited: string[]): Finding {
  const seen = id === undefined ? "no id" : `the id ${id.slice(0, 80)}`;
  const expected = awaited.length > 0 ? `the request that waits has the id ${awaited[0]}` : "no request waits for one";
  return errorFinding(
    "wrong-id",
    `The server sent a reply with ${seen}, but ${expected}.`,
    "Answer each request once, with its id copied unchanged: a number stays a number. Never answer a notification.",
  );
}

const EXIT_CAUSES: Cause[] = [
  [
    /Cannot find (module|package)|ModuleNotFoundError|can't open file/,
    "A file or package is missing. Check the path and the working folder, and that the server is built and its packages are installed.",
  ],
  [
    /EADDRINUSE|address already in use/i,
    "The server wants a port that is taken. If it speaks HTTP, connect to its URL.",
  ],
  [/heap out of memory|MemoryError/, "The server ran out of memory."],
  [
    /environment variable|\b[A-Z]+_(KEY|TOKEN|SECRET|URL)\b/,
    "The server may need an environment variable. It gets only a minimal environment and the variables that you name.",
  ],
  [/^usage:/im, "The server does not accept these arguments."],
];

export function serverExit(exit: { code: number | null; signal?: string }, stderr: string): Finding {
  const how = exit.signal ? `was ended by ${exit.signal}` : `exited with code ${exit.code}`;
  const quiet = exit.code === 0 ? "A stdio server must keep running until its stdin closes." : undefined;
  return errorFinding("server-exit", `The server ${how}.${lastWords(stderr)}`, causeOf(EXIT_CAUSES, stderr) ?? quiet);
}

export function hang(method: string, ms: number, stderr: string): Finding {
  const hint =
    method === "initialize"
      ? "Check that this is an MCP server, and that it ends each message with a newline and flushes stdout. If an unknown method stalls it, pin a revision before 2026."
      : "The server may be stuck, or may never send its reply. If the work is just slow, allow more time.";
  return errorFinding("hang", `The server did not answer ${method} within ${ms / 1000} s.${lastWords(stderr)}`, hint);
}

const LAST_WORDS = " Its last lines on stderr:\n";

/** For where the server's stderr is shown anyway. */
export const withoutLastWords = (message: string): string => message.split(LAST_WORDS)[0] ?? "";

/** Whether stderr gives a cause that a second start would meet again. */
export const explainsExit = (stderr: string): boolean => causeOf(EXIT_CAUSES, stderr) !== undefined;

function lastWords(stderr: string): string {
  const lines = stderr.split(/\r?\n/).filter((line) => line.trim() !== "");
  // A stack trace would push out the line that says what happened.
  const last = lines.filter((line) => !/^\s+at /.test(line)).slice(-10);
  return last.length > 0 ? `${LAST_WORDS}${last.map((line) => line.slice(0, 300)).join("\n")}` : "";
}

export const declined = (method: string): Finding =>
  warningFinding(
    "request-declined",
    `The server asked for ${quote(method)}, which was declined.`,
    method === "elicitation/create"
      ? "Run the tool in the page to answer its questions."
      : "Outshape does not offer this capability. A server should ask only for those that the client declares.",
  );

export const STDERR_FLOOD = warningFinding(
  "stderr-flood",
  "The server floods stderr, so part of it is left out of the log.",
  "A client that does not drain stderr will block this server.",
);

export const tooLarge = (limit: number): Finding =>
  errorFinding(
    "reply-too-large",
    `The server sent more than ${limit / 2 ** 20} MB without ending its message.`,
    "It may be writing in an endless loop. Return large data in pages, or as a resource link.",
  );

/** Adds a finding to those of its connection. One that comes again is counted, so the list stays short. */
export function tally(findings: Finding[], finding: Finding): void {
  const sameCause = (other: Finding) =>
    other.rule === finding.rule &&
    other.severity === finding.severity &&
    (other.message === finding.message || ["stdout-log", "wrong-id"].includes(other.rule));
  const earlier = findings.find(sameCause);
  if (earlier) earlier.count = (earlier.count ?? 1) + 1;
  else if (findings.length < 50) findings.push({ ...finding });
}
