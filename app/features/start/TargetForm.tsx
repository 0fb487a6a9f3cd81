import { SlidersHorizontal } from "lucide-react";
import { type Ref, type SubmitEvent, useImperativeHandle, useRef, useState } from "react";
import { Problem } from "../../core/problem.ts";
import type { SourceOrigin } from "../../core/wire/origin.ts";
import { hasProxy } from "../../state/proxy/proxy.ts";
import { useQuery } from "../../state/query.ts";
import { descriptionsIn, lookOnDisk } from "../../state/sources/on-disk.ts";
import { requestSource } from "../../state/sources/open.ts";
import { Button } from "../../ui/Button.tsx";
import { Input } from "../../ui/inputs.tsx";
import { lazyPart } from "../../ui/lazyPart.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { Segmented } from "../../ui/Segmented.tsx";
import { FileChoices } from "./FileChoices.tsx";
import { type Fields, kindOf, NO_FIELDS, originOf, plainKindOf } from "./form-fields.ts";
import { useAttempt } from "./useAttempt.ts";

const TargetOptions = lazyPart(async () => (await import("./TargetOptions.tsx")).TargetOptions);

const KINDS = [
  { id: "mcp-stdio", label: "MCP server" },
  { id: "mtp", label: "MTP program" },
  { id: "file", label: "File" },
] as const;

const HINTS = {
  url: "A description or an MCP endpoint.",
  demo: "It runs on this machine.",
  file: "It reloads when you save it.",
  "mcp-stdio": "Started without a shell.",
  mtp: "Started without a shell, with --mtp-describe.",
};

const isProgram = (fields: Fields) => ["mcp-stdio", "mtp"].includes(kindOf(fields));

const lookUp = (target: string) => (hasProxy && target.trim() && !plainKindOf(target) ? lookOnDisk(target) : undefined);

/** `take` opens a target that was pasted elsewhere. A command only fills the field, and waits for Start. */
export type TargetFormHandle = { take(target: string): Promise<void> };

type Props = {
  initial?: Fields;
  naming?: Pick<SourceOrigin, "label" | "isTwin">;
  onOpened?(id: string): void;
  ref?: Ref<TargetFormHandle>;
};

/** With `initial`, it edits a source that is listed already, which keeps its `naming`. */
export function TargetForm({ initial, naming, onOpened, ref }: Props) {
  const [entered, setEntered] = useState<Fields>(initial ?? NO_FIELDS);
  const [expanded, setExpanded] = useState(initial !== undefined);
  const [choices, setChoices] = useState<{ target: string; folder: string; paths: string[] }>();
  const { busy, problem, attempt } = useAttempt();
  const input = useRef<HTMLInputElement>(null);
  const { latest: onDisk } = useQuery(() => lookUp(entered.target), [entered.target]);
  const fields = { ...entered, onDisk };
  const change = (part: Partial<Fields>) => setEntered({ ...entered, ...part });
  const kind = kindOf(fields);
  const typed = fields.target.trim() !== "";

  const open = (given: Fields, { mayStart = true } = {}) =>
    attempt(async () => {
      const known = { ...given, onDisk: await lookUp(given.target) };
      if (!hasProxy && kindOf(known) !== "url") throw new Problem("Without Outshape's proxy, only a URL opens here.");
      if (isProgram(known) && !mayStart) return;
      if (kindOf(known) === "file" && known.onDisk?.kind === "folder") {
        const folder = known.onDisk.path;
        const paths = await descriptionsIn(folder);
        if (paths.length > 1) return setChoices({ target: given.target, folder, paths });
        known.onDisk = { kind: "file", path: paths[0] ?? folder };
      }
      const request = initial ? requestSource : (await import("../../state/sources/twins.ts")).requestNewSource;
      const id = await request({ ...originOf(known), ...naming });
      onOpened?.(id);
    });

  useImperativeHandle(ref, () => ({
    take(target) {
      // Headers that were entered for another URL stay behind.
      const given = { ...NO_FIELDS, target };
      setEntered(given);
      input.current?.focus();
      return open(given, { mayStart: false });
    },
  }));

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void open(entered);
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-2">
      <div className="flex gap-2">
        <Input
          ref={input}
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
          {typed && isProgram(fields) ? "Start" : "Connect"}
        </Button>
      </div>
      {hasProxy && (typed || expanded) && (
        <div className="flex min-h-6.5 items-center gap-3 text-faint text-xs">
          {kind !== "url" && kind !== "demo" && (
            <Segmented label="It is" options={KINDS} value={kind} onChange={(chosen) => change({ chosen })} />
          )}
          {kind === "file" && onDisk?.kind === "folder" ? "A folder. Its description is looked for." : HINTS[kind]}
        </div>
      )}
      {expanded && <TargetOptions fields={fields} onChange={change} />}
      {choices?.target === fields.target && (
        <FileChoices {...choices} onChoose={(target) => open({ ...fields, target })} />
      )}
      {problem && <Notice tone="danger">{problem}</Notice>}
    </form>
  );
}
