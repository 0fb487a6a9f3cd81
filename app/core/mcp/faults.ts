// What can go wrong between a client and a server, each with its likely cause.
import type { Finding } from "../model.ts";
import { quote } from "../text/phrases.ts";
import { exitHint, lastWords } from "./last-words.ts";

type Cause = [sign: RegExp, hint: string];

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
    STDOUT_CAUSES.find(([sign]) => sign.test(line))?.[1] ??
      "Log to stderr, as console.error does. Some clients disconnect on anything else on stdout.",
  );

export const LSP_FRAMING = errorFinding(
  "lsp-framing",
  "The server puts a Content-Length header before its messages, as a language server does.",
  "MCP has no such framing. Write each message as one line of JSON, and end it with a newline.",
);

export const notAccepted = (status: number): Finding =>
  warningFinding(
    "notification-status",
    `The server answered a notification with HTTP ${status}; MCP requires 202 with no body.`,
    "A client may read that answer as a reply and fail, or never open the stream on which the server tells of changes.",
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

export function serverExit(exit: { code: number | null; signal?: string }, stderr: string): Finding {
  const how = exit.signal ? `was ended by ${exit.signal}` : `exited with code ${exit.code}`;
  const quiet = exit.code === 0 ? "A stdio server must keep running until its stdin closes." : undefined;
  return errorFinding("server-exit", `The server ${how}.${lastWords(stderr)}`, exitHint(stderr) ?? quiet);
}

export function hang(method: string, ms: number, stderr: string): Finding {
  const hint =
    method === "initialize"
      ? "Check that this is an MCP server, and that it ends each message with a newline and flushes stdout. If an unknown method stalls it, pin a revision before 2026."
      : "The server may be stuck, or may never send its reply. If the work is just slow, allow more time.";
  return errorFinding("hang", `The server did not answer ${method} within ${ms / 1000} s.${lastWords(stderr)}`, hint);
}

export const declined = (method: string): Finding =>
  warningFinding(
    "request-declined",
    `The server asked for ${quote(method)}, which was declined.`,
    method === "elicitation/create"
      ? "Run the tool in the page to answer its questions."
      : method === "roots/list"
        ? "To offer it folders, give --root, or Roots among the source's options."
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

/** A server that logs a counter or the time never says the same twice. */
const MOST_OF_A_KIND = 10;

/** Adds a finding to those of its connection. One that comes again is counted, so the list stays short. */
export function tally(findings: Finding[], given: Finding): void {
  const alike = findings.filter(({ rule, severity }) => rule === given.rule && severity === given.severity);
  const repeated = alike.find(({ message }) => message === given.message || given.rule === "wrong-id");
  const earlier = repeated ?? alike[MOST_OF_A_KIND];
  if (earlier) earlier.count = (earlier.count ?? 1) + 1;
  else if (alike.length < MOST_OF_A_KIND) findings.push({ ...given });
  else findings.push({ ...given, message: `More of the same kind followed, beginning with this. ${given.message}` });
}
