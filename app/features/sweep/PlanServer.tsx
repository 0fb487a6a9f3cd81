import { ChevronDown, ChevronRight } from "lucide-react";
import { useState } from "react";
import type { CallSettings } from "../../core/call/model.ts";
import { bindingOf } from "../../core/secrets/bound.ts";
import { useBound } from "../../state/secrets.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button } from "../../ui/Button.tsx";
import { Notice } from "../../ui/Notice.tsx";
import type { PagePlan } from "../../workers/documents/sweep.ts";
import { Credentials } from "../request/Credentials.tsx";
import { HeaderRows } from "../request/HeaderRows.tsx";
import { ServerPicker } from "../request/ServerPicker.tsx";
import type { SweepProps } from "./SweepSection.tsx";

/** The host and, for an HTTP API, the same server and credentials that the playground uses. */
export function PlanServer({
  sourceId,
  outline,
  plan,
  settings,
}: SweepProps & { plan: PagePlan; settings: CallSettings }) {
  const { destination, operation, problem } = plan;
  const origin =
    operation && destination && URL.canParse(destination.name) ? bindingOf(new URL(destination.name)) : undefined;
  const bound = useBound(origin);
  const [isOpen, setOpen] = useState(destination === undefined);
  const entered = [
    ...Object.values(bound.credentials ?? {}).flatMap(({ tokenUrl: _, ...rest }) => Object.values(rest)),
    ...(settings.bound?.[origin ?? ""]?.headers ?? []),
  ];
  const hasCredentials = entered.some(Boolean);
  return (
    <div className="flex shrink-0 flex-col gap-2.5 rounded-md border bg-canvas px-3 py-2">
      <div className="flex min-h-6 items-center gap-2">
        <span className="shrink-0 text-muted text-xs">Calls go to</span>
        <strong className="wrap-anywhere line-clamp-2 min-w-0 font-medium font-mono text-xs">
          {destination?.name ?? "no server yet"}
        </strong>
        {destination && !destination.isLocal && <Badge tone="warning">not local</Badge>}
        {destination && operation && operation.security.length > 0 && !hasCredentials && <Badge>no credentials</Badge>}
        {operation && (
          <Button
            variant="ghost"
            size="sm"
            icon={isOpen ? ChevronDown : ChevronRight}
            className="ml-auto"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            Server and credentials
          </Button>
        )}
      </div>
      {problem && (!operation || settings.server) && <Notice tone="warning">{problem}</Notice>}
      {isOpen && operation && outline.kind === "openapi" && (
        <div className="more-below -mx-3 -mb-2 flex max-h-58 flex-col gap-2.5 overflow-y-auto px-3 pb-2">
          <ServerPicker sourceId={sourceId} tool={operation} settings={settings} origin={origin} />
          {origin && <HeaderRows origin={origin} bound={bound} marks={settings.marks} />}
          {origin && <Credentials tool={operation} schemes={outline.securitySchemes} origin={origin} bound={bound} />}
        </div>
      )}
    </div>
  );
}
