import { Play } from "lucide-react";
import { type FormEvent, useMemo, useState } from "react";
import type { ToolReport } from "../../core/report/model.ts";
import { isSecretName } from "../../core/secrets/classify.ts";
import { goOn } from "../../state/sweep/sweeps.ts";
import { Button } from "../../ui/Button.tsx";
import { Input } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { useAttempt } from "../start/useAttempt.ts";
import { Nothing, Rows, ToolLink } from "./Rows.tsx";

type Given = { toolId: string; name: string; text: string };

/** Tools that got no success, with a field for each value that they lack. */
export function Unreached({ sourceId, tools, onPlan }: { sourceId: string; tools: ToolReport[]; onPlan(): void }) {
  const [typed, setTyped] = useState<ReadonlyMap<string, Given>>(new Map());
  const { busy, problem, attempt } = useAttempt();
  const sorted = useMemo(() => tools.toSorted((a, b) => Number(!a.missing) - Number(!b.missing)), [tools]);
  const given = [...typed.values()].filter(({ text }) => text !== "");
  if (tools.length === 0) return <Nothing>Every tool that was called got a success.</Nothing>;

  function submit(event: FormEvent) {
    event.preventDefault();
    if (given.length === 0) return;
    void attempt(async () => {
      if (!(await goOn(sourceId, given))) onPlan();
      setTyped(new Map());
    });
  }
  return (
    <form onSubmit={submit}>
      {sorted[0]?.missing && (
        <div className="flex items-center gap-3 border-b px-4 py-2">
          <p className="flex-1 text-muted text-xs">
            Type a value that exists. The sweep goes on from there, and passes it on to tools that need the same.
          </p>
          <Button type="submit" variant="primary" size="sm" icon={Play} disabled={busy || given.length === 0}>
            Go on
          </Button>
        </div>
      )}
      {problem && (
        <Notice tone="danger" className="m-2">
          {problem}
        </Notice>
      )}
      <Rows label="Unreached tools" items={sorted}>
        {({ id, reason, missing = [] }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-4 gap-y-1 px-4 py-1.5">
            <div className="min-w-56 flex-1">
              <ToolLink id={id} />
              <p className="wrap-anywhere text-muted text-xs">{reason}</p>
            </div>
            <div className="flex max-w-full flex-wrap gap-1.5">
              {missing.map((name) => (
                <Input
                  key={name}
                  mono
                  type={isSecretName(name) ? "password" : "text"}
                  aria-label={`${name} for ${id}`}
                  placeholder={name}
                  className="w-36"
                  value={typed.get(`${id}.${name}`)?.text ?? ""}
                  onChange={({ target }) =>
                    setTyped(new Map(typed).set(`${id}.${name}`, { toolId: id, name, text: target.value }))
                  }
                />
              ))}
            </div>
          </li>
        )}
      </Rows>
    </form>
  );
}
