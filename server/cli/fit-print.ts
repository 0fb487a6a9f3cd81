import colors from "picocolors";
import type { Fit } from "../../app/core/fit/fit.ts";
import type { Change, FittedSchema, Tally } from "../../app/core/fit/model.ts";
import { CAUTIONS, evidenceOf, habitHint, SUGGESTION_NOTE } from "../../app/core/fit/words.ts";
import { parseJson } from "../../app/core/json/text.ts";
import type { Finding } from "../../app/core/model.ts";
import type { Source } from "../../app/core/sources/load.ts";
import { listOf, plural, withCommas } from "../../app/core/text/phrases.ts";
import { formatFinding, print, printJson, safe, safeLine, write } from "./output.ts";

type Extras = { source: Source; findings: Finding[]; written: string[]; hasDiff: boolean; hints: boolean };

function formatChange(change: Change, source: Source): string {
  const { message, schemaPointer, example } = change;
  const seen =
    example && `${example.toolId ?? "a reply"} at ${example.pointer || "the root"}: ${example.value ?? "nothing"}`;
  const details = [
    ["seen", `${evidenceOf(change)}${seen ? `, as in ${seen}` : ""}`],
    ["schema", source.describePlace(schemaPointer)],
    ...(["contradicts", "loosensRequests"] as const).map((flag) => ["note", change[flag] && CAUTIONS[flag]]),
  ];
  const lines = details.flatMap(([label, text]) =>
    text ? `  ${colors.dim(String(label).padEnd(6))} ${safeLine(text)}` : [],
  );
  return [colors.bold(safeLine(message)), ...lines].join("\n");
}

function summaryOf({ changes, before, proof: { tally } }: Fit): string {
  const all = ({ valid, invalid, unchecked }: Tally) => plural(valid + invalid + unchecked, "reply", "replies");
  const unchecked = tally.unchecked > 0 ? ` ${withCommas(tally.unchecked)} could not be checked.` : "";
  const was = `${withCommas(before.invalid)} of ${all(before)} ${before.invalid === 1 ? "was" : "were"} invalid`;
  if (changes.length === 0)
    return `${before.invalid === 0 ? `Nothing to change: none of ${all(before)} is invalid.` : `No change helps: ${was}.`}${unchecked}`;
  const now =
    tally.invalid === 0 ? "none is" : `${withCommas(tally.invalid)} still ${tally.invalid === 1 ? "is" : "are"}`;
  return `${plural(changes.length, "change")}. ${was}. Judged again with the changes, ${now}.${unchecked}`;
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
    `\n${colors.bold((fit.proof.tally.invalid > 0 ? colors.red : colors.green)(summaryOf(fit)))}`,
    hint && `${hint} --nullable-optionals allows it in those too.`,
    suggested.length > 0 &&
      `${safeLine(listOf(suggested, "and"))}: ${SUGGESTION_NOTE} --as json or --as zod prints it.`,
    written.length > 0 && `Wrote ${safeLine(listOf(written, "and"))}.`,
    hasDiff && "Nothing was written. Pipe the diff to git apply, or give --write, --out or --out-overlay.",
  ];
  write(`${lines.filter(Boolean).join("\n").trimStart()}\n`, stream);
}

type Printed = Omit<FittedSchema, "text"> & { schema: unknown; zod?: string };

export async function schemasOf(fit: Fit, form: "json" | "zod"): Promise<Printed[]> {
  const schemas = fit.schemas().map(({ text, ...rest }) => ({ ...rest, schema: parseJson(text) }));
  if (form === "json") return schemas;
  const { zodOfTool } = await import("../../app/core/fit/zod.ts");
  return schemas.map((each) => ({ ...each, zod: zodOfTool(each.toolId, each.schema) }));
}

export function printSchemas(schemas: Printed[], form: "json" | "zod"): void {
  if (form === "json") printJson(Object.fromEntries(schemas.map(({ toolId, schema }) => [toolId, schema])));
  else for (const { toolId, zod = "" } of schemas) print(safe(`// ${safeLine(toolId)}\n${zod}`));
}
