import { Play, X } from "lucide-react";
import { useMemo, useState } from "react";
import { own } from "../../core/json/value.ts";
import { defaultMaxRequests, type PlannedTool, SWEEP_LIMITS } from "../../core/sweep/model.ts";
import { plural } from "../../core/text/phrases.ts";
import { useQuery } from "../../state/query.ts";
import { useSettings } from "../../state/runs/settings.ts";
import { changeSweep, type Limits, planSweep, startSweep, useSweep, valuesOf } from "../../state/sweep/sweeps.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Input } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { useAttempt } from "../start/useAttempt.ts";
import { PlanList } from "./PlanList.tsx";
import { PlanServer } from "./PlanServer.tsx";
import type { SweepProps } from "./SweepSection.tsx";

const NO_TOOLS: PlannedTool[] = [];

/** Where the calls go and which tools get them, shown before the first request. */
export function PlanDialog({ sourceId, outline, onClose }: SweepProps & { onClose(): void }) {
  const state = useSweep(sourceId, (each) => each);
  const settings = useSettings(sourceId, "");
  const { value, latest, error } = useQuery(
    () => planSweep(sourceId),
    [sourceId, outline, settings, state.ticks, state.values],
  );
  const [limits, setLimits] = useState<Limits>({});
  const { busy, problem, attempt } = useAttempt();
  const tools = latest?.tools ?? NO_TOOLS;
  const called = useMemo(() => tools.filter(({ role }) => role === "call"), [tools]);
  const acting = called.filter(({ reason }) => reason).length;
  const values = valuesOf(state);

  const limit = (key: keyof Limits, label: string, unit: string, usual: string) => (
    // biome-ignore lint/a11y/noLabelWithoutControl: `Input` is the control
    <label className="flex items-center gap-1.5 text-muted text-xs">
      <Input
        type="number"
        min={key === "rate" ? 0.1 : 1}
        step="any"
        aria-label={label}
        placeholder={usual}
        className="w-17 text-xs"
        value={limits[key] ?? ""}
        onChange={({ target }) =>
          setLimits({ ...limits, [key]: target.value === "" ? undefined : target.valueAsNumber })
        }
      />
      {unit}
    </label>
  );
  const footer = (
    <>
      <div className="mr-auto flex flex-wrap items-center gap-x-3 gap-y-1 text-muted text-xs">
        At most
        {limit("maxRequests", "Most requests", "requests,", String(defaultMaxRequests(called.length)))}
        {limit(
          "rate",
          "Most requests a second",
          "a second",
          latest?.destination?.isLocal ? "any" : String(SWEEP_LIMITS.remoteRate),
        )}
      </div>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        icon={Play}
        disabled={
          busy ||
          !value?.destination ||
          called.length === 0 ||
          Object.values(limits).some((each) => each !== undefined && !(each > 0))
        }
        onClick={() => attempt(() => startSweep(sourceId, limits).then(onClose))}
      >
        Call {plural(called.length, "tool")}
      </Button>
    </>
  );
  return (
    <Dialog title="Run all reads" onClose={onClose} footer={footer}>
      {latest && <PlanServer sourceId={sourceId} outline={outline} plan={latest} settings={settings} />}
      {(error ?? problem) && <Notice tone="danger">{error ?? problem}</Notice>}
      {values.length > 0 && (
        <div className="flex flex-wrap items-center gap-1 text-muted text-xs">
          Your values:
          {values.map(([name, text]) => (
            <Badge key={name} className="h-6 pr-0 font-mono" title={isStored(name) ? text : undefined}>
              {name}
              <IconButton
                icon={X}
                label={`Remove ${name}`}
                onClick={() => changeSweep(sourceId, { values: values.filter(([each]) => each !== name) })}
              />
            </Badge>
          ))}
        </div>
      )}
      <PlanList
        outline={outline}
        tools={tools}
        isTicked={({ id, role, missing, isImpossible }) =>
          !missing && !isImpossible && (own(state.ticks, id) ?? role === "call")
        }
        onTick={(ids, tick) =>
          changeSweep(sourceId, { ticks: { ...state.ticks, ...Object.fromEntries(ids.map((id) => [id, tick])) } })
        }
      />
      {tools.length > 0 && called.length === 0 && <Notice>Tick each tool that is safe to call.</Notice>}
      {acting > 0 && (
        <Notice tone="warning">
          You have ticked {plural(acting, "tool")} that may change things, with arguments taken from replies.
        </Notice>
      )}
    </Dialog>
  );

  function isStored(name: string): boolean {
    return state.result?.values.some(([each]) => each === name) ?? false;
  }
}
