import { Braces, CornerDownRight, Wrench } from "lucide-react";
import { memo } from "react";
import { partOf } from "../../core/explore/names.ts";
import type { Hit } from "../../core/explore/search.ts";
import { Badge } from "../../ui/Badge.tsx";

const ICONS = { tool: Wrench, schema: Braces, field: CornerDownRight };
const MOST_STEPS = 6;

export const HitView = memo(function HitView({ hit, source }: { hit: Hit; source?: string }) {
  const { kind, trail, value, excerpt, selector } = hit;
  const Icon = ICONS[kind];
  const above = trail.slice(0, -1);
  const steps = above.length > MOST_STEPS ? [...above.slice(0, 2), "…", ...above.slice(-3)] : above;
  const part = kind === "field" && hit.at === undefined ? partOf(selector) : undefined;
  return (
    <>
      <div className="flex items-center gap-2 font-mono text-xs/5">
        <Icon aria-hidden className="text-faint" />
        <span className="flex min-w-0">
          <span className="truncate whitespace-pre text-muted">{steps.map((step) => `${step} › `).join("")}</span>
          <span className="max-w-96 shrink-0 truncate font-semibold">{trail.at(-1)}</span>
        </span>{" "}
        {value !== undefined && <span className="truncate text-string">= {value} </span>}
        {part && <Badge>{part}</Badge>}
        <span className="ml-auto max-w-1/3 shrink-0 truncate font-sans text-2xs text-faint">
          {source ? ` ${kind} in ${source}` : ` ${kind}`}
        </span>
      </div>
      {excerpt && <p className="truncate pl-5.5 text-faint text-xs">{excerpt}</p>}
    </>
  );
});
