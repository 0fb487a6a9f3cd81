import type { Finding } from "../../app/core/model.ts";
import { messageOf } from "../../app/core/problem.ts";
import { plural } from "../../app/core/text/phrases.ts";
import type { Verdict } from "../../app/core/verdict/model.ts";
import { formatFinding, safeLine } from "../terminal/format.ts";

const MOST_FINDINGS = 10;

/** Words what `watch` says on stderr. A call with nothing wrong gets no line. */
export class Reporter {
  readonly #write: (text: string) => void;
  readonly #rules = new Set<string>();

  constructor(write: (text: string) => void) {
    this.#write = write;
  }

  say(title: string, findings: Finding[] = []): void {
    const details = findings
      .slice(0, MOST_FINDINGS)
      .map(({ toolId: _, schemaPointer: __, ...finding }) => formatFinding(finding));
    this.#write([`outshape: ${safeLine(title)}`, ...details, ""].join("\n"));
  }

  verdict(tool: string, { outcome, reason, noSchema, findings }: Verdict): void {
    const errors = findings.filter(({ severity }) => severity === "error");
    if (outcome === "invalid") this.say(`${tool}: invalid, ${plural(errors.length, "fault")}`, errors);
    else if (outcome === "unchecked" && !noSchema) this.say(`${tool}: unchecked. ${reason}`);
  }

  /** A server that logs to stdout does so all day. */
  once(finding: Finding): void {
    if (!this.#rules.has(finding.rule)) this.say("a fault on the wire", [finding]);
    this.#rules.add(finding.rule);
  }

  ownFault(error: unknown): void {
    this.say(`A message was passed on unchecked: ${messageOf(error)}`);
  }
}

export function summaryOf({ outcome, reason, findings }: Verdict): string | undefined {
  const first = outcome === "invalid" ? findings.find(({ severity }) => severity === "error") : undefined;
  const pointer = first?.dataPointers?.[0];
  return first ? (pointer ? `${pointer}: ${first.message}` : first.message) : reason;
}
