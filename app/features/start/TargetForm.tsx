import { SlidersHorizontal } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import type { SourceOrigin } from "../../core/wire/origin.ts";
import { hasProxy } from "../../state/proxy/proxy.ts";
import { requestSource } from "../../state/sources/open.ts";
import { Button } from "../../ui/Button.tsx";
import { Input } from "../../ui/inputs.tsx";
import { lazyPart } from "../../ui/lazyPart.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { Segmented } from "../../ui/Segmented.tsx";
import { type Fields, kindOf, NO_FIELDS, originOf } from "./form-fields.ts";
import { useAttempt } from "./useAttempt.ts";

const TargetOptions = lazyPart(async () => (await import("./TargetOptions.tsx")).TargetOptions);

const KINDS = [
  { id: "mcp-stdio", label: "MCP server" },
  { id: "mtp", label: "MTP program" },
  { id: "file", label: "File" },
] as const;

const HINTS = {
  url: "A description or an MCP endpoint.",
  file: "It reloads when you save it.",
  "mcp-stdio": "Started without a shell.",
  mtp: "Started without a shell, with --mtp-describe.",
};

type Props = { initial?: Fields; naming?: Pick<SourceOrigin, "label" | "isTwin">; onOpened?(id: string): void };

/** With `initial`, it edits a source that is listed already, which keeps its `naming`. */
export function TargetForm({ initial, naming, onOpened }: Props) {
  const [fields, setFields] = useState<Fields>(initial ?? NO_FIELDS);
  const [expanded, setExpanded] = useState(initial !== undefined);
  const { busy, problem, attempt } = useAttempt();
  const change = (part: Partial<Fields>) => setFields({ ...fields, ...part });
  const kind = kindOf(fields);
  const typed = fields.target.trim() !== "";

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void attempt(async () => {
      const origin = { ...originOf(fields), ...naming };
      const request = initial ? requestSource : (await import("../../state/sources/twins.ts")).requestNewSource;
      const id = await request(origin);
      onOpened?.(id);
    });
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-2">
      <div className="flex gap-2">
        <Input
          mono
          aria-label={hasProxy ? "URL, path or command" : "URL"}
          placeholder={hasProxy ? "A URL, a path, or a command such as: npx -y my-mcp-server" : "A description's URL"}
          className="min-w-0 flex-1"
          data-autofocus={initial && ""}
          value={fields.target}
          onChange={(event) => change({ target: event.target.value })}
        />
        {hasProxy && (
          <Button icon={SlidersHorizontal} aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
            Options
          </Button>
        )}
        <Button type="submit" variant="primary" className="w-18" disabled={!typed || busy}>
          {typed && kind !== "url" && kind !== "file" ? "Start" : "Connect"}
        </Button>
      </div>
      {hasProxy && (typed || expanded) && (
        <div className="flex min-h-6.5 items-center gap-3 text-faint text-xs">
          {kind !== "url" && (
            <Segmented label="It is" options={KINDS} value={kind} onChange={(chosen) => change({ chosen })} />
          )}
          {HINTS[kind]}
        </div>
      )}
      {expanded && <TargetOptions fields={fields} onChange={change} />}
      {problem && <Notice tone="danger">{problem}</Notice>}
    </form>
  );
}
