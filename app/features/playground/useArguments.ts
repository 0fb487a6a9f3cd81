import { useMemo, useState } from "react";
import { flushSync } from "react-dom";
import { parseArguments } from "../../core/call/values.ts";
import { startArguments } from "../../core/form/start.ts";
import { parseJson, stringifyJson } from "../../core/json/text.ts";
import type { JsonObject } from "../../core/json/value.ts";
import { messageOf } from "../../core/problem.ts";
import type { Bundle, SchemaView } from "../../core/schema/model.ts";
import { viewOfBundle } from "../../core/schema/standalone.ts";
import { useQuery } from "../../state/query.ts";
import { setDraft, useDraft, useDrafts } from "../../state/runs/drafts.ts";
import { useDocument, workerGroup } from "../../state/sources/documents.ts";
import type { Input } from "../../workers/documents/form.ts";

export const formWorker = workerGroup<typeof import("../../workers/documents/form.ts")>("form");

/** One tool's arguments. The text is the truth, and the form's value is read from it. */
export type Arguments = {
  view: SchemaView;
  text: string;
  /** What the text would be if the user had not touched it. */
  startText: string;
  /** Unset while the text is no JSON object; `problem` then says why. */
  value?: JsonObject;
  problem?: string;
  /** Changes when the text is replaced from outside the form. */
  generation: number;
  setValue(value: JsonObject): void;
};

type Reading = Pick<Arguments, "text" | "value" | "problem" | "generation">;

function read(text: string, generation: number): Reading {
  try {
    return { text, generation, value: parseArguments(text) };
  } catch (error) {
    return { text, generation, problem: messageOf(error) };
  }
}

export function useArguments(input: Input): { args?: Arguments; error?: string } {
  const { sourceId, toolId } = input;
  const revision = useDocument(sourceId)?.revision;
  const { latest: bundle, error } = useQuery(() => formWorker.bundleText(input), [input, revision]);
  const schema = useMemo(() => {
    const view = bundle === undefined ? undefined : viewOfBundle(parseJson(bundle) as Bundle);
    return view && { view, startText: stringifyJson(startArguments(view), 2) };
  }, [bundle]);
  const restored = useDrafts((drafts) => drafts.restored);
  const text = useDraft(sourceId, toolId) ?? schema?.startText;
  const [last, setLast] = useState<Reading>();
  if (!schema || !restored || text === undefined) return { error };

  // The form's own value is kept, not parsed anew, so that the fields which did not change are not drawn again.
  const reading = last?.text === text ? last : read(text, (last?.generation ?? 0) + 1);
  if (reading !== last) setLast(reading);
  function setValue(value: JsonObject): void {
    const next = stringifyJson(value, 2);
    // Together: after a file is read, the store alone would draw first, and the form would start anew.
    flushSync(() => {
      setLast({ text: next, value, generation: reading.generation });
      setDraft(sourceId, toolId, next);
    });
  }
  return { args: { ...schema, ...reading, setValue } };
}
