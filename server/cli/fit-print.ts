import colors from "picocolors";
import type { Fit } from "../../app/core/fit/fit.ts";
import type { Change } from "../../app/core/fit/model.ts";
import { CAUTIONS, evidenceOf, exampleOf, habitHint, SUGGESTION_NOTE, summaryOf } from "../../app/core/fit/words.ts";
import type { Finding } from "../../app/core/model.ts";
import type { Source } from "../../app/core/sources/load.ts";
import { listOf } from "../../app/core/text/phrases.ts";
import { formatFinding, safeLine, write } from "./output.ts";

type Extras = { source: Source; findings: Finding[]; written: string[]; hasDiff: boolean; hints: boolean };

function formatChange(change: Change, source: Source): string {
  const { message, schemaPointer } = change;
  const details = [
    ["seen", [evidenceOf(change), exampleOf(change)].filter(Boolean).join(": ")],
    ["schema", source.describePlace(schemaPointer)],
    ...(["contradicts", "loosensRequests"] as const).map((flag) => ["note", change[flag] && CAUTIONS[flag]]),
  ];
  const lines = details.flatMap(([label, text]) =>
    text ? `  ${colors.dim(String(label).padEnd(6))} ${safeLine(text)}` : [],
  );
  return [colors.bold(safeLine(message)), ...lines].join("\n");
}

export function printFit(
  fit: Fit,
  { source, findings, written, hasDiff, hints }: Extras,
  stream: NodeJS.WriteStream,
): void {
  const suggested = fit
    .schemas()
    .filter(({ isSuggestion }) => isSuggestion)
    .map(({ toolId }) => toolId);
  const hint = hints && habitHint(fit.habit);
  const lines = [
    ...fit.changes.map((change) => formatChange(change, source)),
    fit.proof.findings.length > 0 && "\nNo change to a schema mends these:",
    ...findings.map((finding) => formatFinding(finding, source)),
    `\n${colors.bold((fit.proof.tally.invalid > 0 ? colors.red : colors.green)(summaryOf(fit.changes.length, fit.before, fit.proof.tally)))}`,
    hint && `${hint} --nullable-optionals allows it in those too.`,
    suggested.length > 0 &&
      `${safeLine(listOf(suggested, "and"))}: ${SUGGESTION_NOTE} --as json or --as zod prints it.`,
    written.length > 0 && `Wrote ${safeLine(listOf(written, "and"))}.`,
    hasDiff && "Nothing was written. Pipe the diff to git apply, or give --write, --out or --out-overlay.",
  ];
  write(`${lines.filter(Boolean).join("\n").trimStart()}\n`, stream);
}
