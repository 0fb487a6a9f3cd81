import type { ReactNode } from "react";
import { own } from "../../core/json/value.ts";
import { plural, withCommas } from "../../core/text/phrases.ts";
import { useProblems } from "../../state/judge/problems.ts";
import { showPanel } from "../../state/view/layout.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Markdown } from "../../ui/Markdown.tsx";
import type { SourceOutline } from "../../workers/documents/open.ts";
import { useReport } from "../list/EntryMarks.tsx";
import { TOOL_NOUNS, toolsTitle } from "../list/entries.ts";

import { SourcePlace } from "../start/SourceActions.tsx";
import { SweepSection } from "./parts.ts";

/** What a source is, shown until something in it is chosen. */
export function Overview({ sourceId, outline }: { sourceId: string; outline: SourceOutline }) {
  const { kind, title, version, format, description, tools, schemas } = outline;
  const findings = useReport(sourceId)?.findings.filter(({ severity }) => severity !== "info");
  const unchecked = useProblems(({ checks }) => own(checks, sourceId)?.state === "failed");
  const errors = findings?.filter(({ severity }) => severity === "error").length ?? 0;
  const chosen = tools.length > 0 ? TOOL_NOUNS[kind] : "schema";
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section aria-label="Overview" tabIndex={0} className="@container min-h-0 flex-1 overflow-y-auto -outline-offset-2">
      <div className="mx-auto flex max-w-4xl flex-col gap-4 @lg:px-8 px-4 @lg:py-6 py-5">
        <div className="flex flex-col gap-2">
          <h2 className="wrap-anywhere line-clamp-3 font-semibold text-xl tracking-tight">{title}</h2>
          <div className="flex flex-wrap items-center gap-2 text-muted text-xs">
            <Badge tone="accent">{format}</Badge>
            {version && <span className="truncate">{/^\d/.test(version) ? `Version ${version}` : version}</span>}
            <SourcePlace sourceId={sourceId} />
          </div>
        </div>
        <dl className="flex flex-wrap gap-x-6 gap-y-1">
          {kind !== "schema" && <Figure label={toolsTitle(kind)} value={tools.length} />}
          {kind !== "schema" && (
            <Figure label="With an output schema" value={tools.filter((tool) => tool.hasSchema).length} />
          )}
          {schemas.length > 0 && <Figure label="Named schemas" value={schemas.length} />}
          <Figure label="Problems in definitions" value={findings?.length}>
            {(unchecked || (findings && findings.length > 0)) && (
              <button type="button" className="link font-normal text-xs" onClick={() => showPanel("problems")}>
                {unchecked ? "Not checked" : errors > 0 ? plural(errors, "error") : "Only warnings"}
              </button>
            )}
          </Figure>
        </dl>
        {tools.length > 0 && <SweepSection key={sourceId} sourceId={sourceId} outline={outline} />}
        {tools.length + schemas.length > 0 && (
          <p className="text-muted">
            Choose {/^[aeiou]/.test(chosen) ? "an" : "a"} {chosen} in the list to see what it promises, and to check a
            reply against it.
          </p>
        )}
        {description && <Markdown text={description} className="border-t pt-5 text-muted" />}
      </div>
    </section>
  );
}

function Figure({ label, value, children }: { label: string; value?: number; children?: ReactNode }) {
  return (
    <div className="flex items-baseline gap-1.5">
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="flex items-baseline gap-1.5 font-semibold tabular-nums">
        {value === undefined ? <span className="text-faint">…</span> : withCommas(value)}
        {children}
      </dd>
    </div>
  );
}
