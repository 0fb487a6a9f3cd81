import { withoutLastWords } from "../../core/mcp/last-words.ts";
import type { Finding } from "../../core/model.ts";
import { plural } from "../../core/text/phrases.ts";
import { SeverityIcon } from "../../ui/Outcome.tsx";
import { ScrollRegion } from "../../ui/ScrollRegion.tsx";

/** What has gone wrong on the wire, above the traffic that shows it. */
export function ConnectionFaults({ findings }: { findings: Finding[] }) {
  if (findings.length === 0) return null;
  return (
    <ScrollRegion
      label="Faults of the connection"
      className="max-h-[35%] shrink-0 overflow-y-auto border-b bg-canvas py-1 -outline-offset-2"
    >
      {findings.map(({ rule, severity, message, hint, count = 1 }, at) => (
        <div key={`${rule} ${severity} ${message}`} className="flex gap-2 px-3 py-0.5 text-xs/4.5">
          <SeverityIcon severity={severity} className="mt-0.5 shrink-0" />
          <p className="wrap-anywhere min-w-0 whitespace-pre-line">
            {withoutLastWords(message)}{" "}
            {count > 1 && <span className="text-muted">Seen {plural(count, "time")}. </span>}
            {hint !== findings[at + 1]?.hint && <span className="text-muted">{hint}</span>}
          </p>
        </div>
      ))}
    </ScrollRegion>
  );
}
