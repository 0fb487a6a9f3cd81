import { clsx } from "clsx";
import { plural } from "../../core/text/phrases.ts";
import { ScrollRegion } from "../../ui/ScrollRegion.tsx";

const MOST_LINES = 600;

function colorOf(line: string): string | undefined {
  if (/^(@@|diff --git |--- "?a\/|\+\+\+ "?b\/)/.test(line)) return "text-faint";
  if (line.startsWith("+")) return "bg-success-soft text-success";
  return line.startsWith("-") ? "bg-danger-soft text-danger" : undefined;
}

export function DiffText({ label, text }: { label: string; text: string }) {
  const lines = text.trimEnd().split("\n");
  return (
    <ScrollRegion label={label} className="min-h-24 flex-1 overflow-auto rounded-md border bg-canvas">
      <pre className="w-max min-w-full py-1.5 font-mono text-xs/4.5">
        {lines.slice(0, MOST_LINES).map((line, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: lines have no other identity
          <div key={index} className={clsx("px-2", colorOf(line))}>
            {line.slice(0, 400) || " "}
          </div>
        ))}
        {lines.length > MOST_LINES && (
          <div className="px-2 text-faint">The copy has {plural(lines.length - MOST_LINES, "more line")}.</div>
        )}
      </pre>
    </ScrollRegion>
  );
}
