import { stringifyJson, tryParseJson } from "../json/text.ts";
import type { Finding } from "../model.ts";
import { standalone, viewOfBundle } from "../schema/standalone.ts";
import { createMask, MASK } from "../secrets/mask.ts";
import { headerSecrets } from "../secrets/names.ts";
import { maskHead } from "../secrets/reply.ts";
import { plural } from "../text/phrases.ts";
import type { Contract, ReplyHead, Verdict } from "../verdict/model.ts";
import { describeHead } from "./head.ts";

/** What the page knows of a run. Secret fields of `argumentsText` are masked already. */
export type ReportContext = { source: string; subject: string; argumentsText?: string; secrets: string[] };

type Run = { contract?: Contract; head: ReplyHead; text: string; verdict: Verdict };

/** GitHub takes 65,536 characters in an issue, and a report has four long parts. */
const MOST_CHARACTERS = 12_000;
const MOST_FINDINGS = 20;

/** A whole run as Markdown for the tool's author. Everything from outside is masked first, and cut afterwards. */
export function bugReport({ contract, head, text, verdict }: Run, context: ReportContext): string {
  const secrets = [...context.secrets, ...(head.kind === "http" ? headerSecrets(head.headers) : [])];
  const hide = createMask(secrets);
  const shownHead = maskHead(head, secrets);
  const line = (words: string) => inert(hideCutSecrets(hide(words), secrets));
  const section = (title: string, body: string | undefined) => (body ? [`### ${title}`, codeBlock(hide(body))] : []);
  const findings = verdict.findings.slice(0, MOST_FINDINGS).map((finding) => findingItem(finding, line));
  const unlisted = verdict.findings.length - findings.length;
  const facts = [
    ["Source", context.source],
    ["Verdict", verdict.reason ? `${verdict.outcome}: ${verdict.reason}` : verdict.outcome],
    ["Reply", describeHead(shownHead).join(", ")],
  ];
  return `${[
    `## ${line(context.subject)}: ${verdict.outcome}`,
    facts.flatMap(([name, value]) => (value ? `- **${name}:** ${line(value)}` : [])).join("\n"),
    ...(findings.length > 0 ? ["### Findings", findings.join("\n")] : []),
    ...(unlisted > 0 ? [`And ${plural(unlisted, "more finding")}.`] : []),
    ...section("Arguments", context.argumentsText),
    ...section("Headers", shownHead.kind === "http" ? shownHead.headers.map((pair) => pair.join(": ")).join("\n") : ""),
    ...section("Reply", text),
    ...section("Standard error", shownHead.kind === "mtp" ? shownHead.stderr : ""),
    ...section("Schema", schemaText(contract)),
  ].join("\n\n")}\n`;
}

function findingItem(finding: Finding, line: (words: string) => string): string {
  const { severity, message, hint, schemaPointer, dataPointers = [], count = dataPointers.length } = finding;
  const places = dataPointers.slice(0, 3).map((pointer) => pointer || "the whole value");
  if (count > places.length) places.push(plural(count - places.length, "more place"));
  const details = [
    ["At", places.join(", ")],
    ["Schema", schemaPointer],
    ["Hint", hint],
  ];
  const items = details.flatMap(([name, value]) => (value ? `  - ${name}: ${line(value)}` : []));
  return [`- **${severity}:** ${line(message)}`, ...items].join("\n");
}

/** A message quotes only the start of a long value, and the start of a secret is not found by its whole. */
function hideCutSecrets(words: string, secrets: string[]): string {
  const forms = secrets.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]);
  const hideEnd = (piece: string) => {
    for (let length = Math.min(piece.length, 300); length >= 4; length -= 1) {
      const end = piece.slice(-length);
      if (forms.some((form) => form.startsWith(end))) return piece.slice(0, -length) + MASK;
    }
    return piece;
  };
  const pieces = words.split("…");
  return [...pieces.slice(0, -1).map(hideEnd), pieces.at(-1)].join("…");
}

/** One line in which nothing is markup, a mention or a link. The mask stays readable as it is. */
const inert = (words: string) =>
  words
    .slice(0, 2000)
    .replace(/\s*[\r\n]\s*/g, " ")
    .replace(/[\\`*[\]<>|~$&]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])/g, "\\$&")
    .replace(/(?<!\w)@\w[\w/-]*/g, "`$&`");

function codeBlock(whole: string): string {
  const isJson = whole.length <= MOST_CHARACTERS && tryParseJson(whole) !== undefined;
  const shown = whole.slice(0, MOST_CHARACTERS).trimEnd();
  const longestRun = (shown.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  const rest =
    whole.length > MOST_CHARACTERS ? `\n\n${plural(whole.length - MOST_CHARACTERS, "more character")} left out.` : "";
  return `${fence}${isJson ? "json" : "text"}\n${shown}\n${fence}${rest}`;
}

function schemaText(contract: Contract | undefined): string | undefined {
  const schema = contract?.written ?? (contract?.schema && standalone(viewOfBundle(contract.schema)));
  return schema === undefined ? undefined : stringifyJson(schema, 2);
}
