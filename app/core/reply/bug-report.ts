import { stringifyJson, tryParseJson } from "../json/text.ts";
import type { Finding } from "../model.ts";
import { standalone, viewOfBundle } from "../schema/standalone.ts";
import type { Marks } from "../secrets/classify.ts";
import { Masker } from "../secrets/masker.ts";
import { plural } from "../text/phrases.ts";
import type { Contract, ReplyHead, Verdict } from "../verdict/model.ts";
import { describeHead } from "./head.ts";

/** What the page knows of a run. Secret fields of `argumentsText` are masked already. */
export type ReportContext = {
  source: string;
  subject: string;
  argumentsText?: string;
  secrets: string[];
  marks?: Marks;
};

type Run = { contract?: Contract; head: ReplyHead; text: string; verdict: Verdict };

/** GitHub takes 65,536 characters in an issue, and a report has four long parts. */
const MOST_CHARACTERS = 12_000;
const MOST_FINDINGS = 20;

/** A whole run as Markdown for the tool's author. Everything from outside is masked first, and cut afterwards. */
export function bugReport({ contract, head, text, verdict }: Run, context: ReportContext): string {
  const masker = new Masker(context.secrets, context.marks);
  const { head: shownHead, text: shownText } = masker.replyText(head, text, contract);
  const line = (words: string) => inert(masker.words(words));
  const section = (title: string, body: string | undefined) => (body ? [`### ${title}`, codeBlock(body)] : []);
  const schema = schemaText(contract);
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
    ...section("Arguments", context.argumentsText && masker.known(context.argumentsText)),
    ...section("Headers", shownHead.kind === "http" ? shownHead.headers.map((pair) => pair.join(": ")).join("\n") : ""),
    ...section("Reply", shownText),
    ...section("Standard error", shownHead.kind === "mtp" ? shownHead.stderr : ""),
    ...section("Schema", schema && masker.schema(schema)),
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
