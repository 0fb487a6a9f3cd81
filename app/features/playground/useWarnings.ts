import { useEffect, useState } from "react";
import { fileOf } from "../../core/call/values.ts";
import { withFilesAsText } from "../../core/form/files.ts";
import { valueAt } from "../../core/json/pointer.ts";
import { stringifyJson } from "../../core/json/text.ts";
import type { Finding } from "../../core/model.ts";
import { messageOf } from "../../core/problem.ts";
import { checkArguments } from "../../state/judge/judge.ts";
import { prepareCall } from "../../state/runs/calls.ts";
import { useSettings } from "../../state/runs/settings.ts";
import type { Input } from "../../workers/documents/form.ts";
import type { Arguments } from "./useArguments.ts";

/** Long enough that the `-` of `-1` draws no warning. */
const PAUSE_MS = 250;

/** `findings` break the schema; `notes` concern the request that would be built. */
export type Warnings = { findings: Finding[]; notes: string[] };

const NONE: Warnings = { findings: [], notes: [] };

export function useWarnings({ sourceId, toolId, mediaType }: Input, args: Arguments, canRun: boolean): Warnings {
  const { text, value, view } = args;
  const settings = useSettings(sourceId, toolId);
  const [warnings, setWarnings] = useState(NONE);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the workers read the schema and the settings themselves
  useEffect(() => {
    if (!value) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      const checked = text.includes('"$file"') || text.trim() === "" ? stringifyJson(withFilesAsText(value)) : text;
      const [verdict, notes] = await Promise.all([
        checkArguments(sourceId, { tool: toolId, side: "input", mediaType }, checked),
        canRun ? notesOn(sourceId, toolId, text) : ([] as string[]),
      ]);
      if (verdict.outcome === "unchecked" && !verdict.noSchema) notes.push(`Not checked: ${verdict.reason}`);
      // A file's content is not checked, and its name must not be in its stead.
      const findings = verdict.findings.filter(
        ({ severity, dataPointers: [at] = [] }) => severity === "error" && !(at && fileOf(valueAt(value, at))),
      );
      if (wanted) setWarnings({ findings, notes });
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [sourceId, toolId, mediaType, text, value, canRun, view, settings]);

  return value ? warnings : NONE;
}

const notesOn = (sourceId: string, toolId: string, text: string): Promise<string[]> =>
  prepareCall(sourceId, toolId, text).then(
    ({ warnings }) => warnings,
    (error) => [messageOf(error)],
  );
