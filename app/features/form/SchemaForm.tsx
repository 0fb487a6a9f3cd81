import { useDeferredValue, useLayoutEffect, useMemo, useRef, useState } from "react";
import { controlOf } from "../../core/form/control.ts";
import { withValue } from "../../core/form/edit.ts";
import { unfoldedAtFirst } from "../../core/form/unfold.ts";
import { valueAt } from "../../core/json/pointer.ts";
import type { Json, JsonObject } from "../../core/json/value.ts";
import type { Finding } from "../../core/model.ts";
import type { SchemaView } from "../../core/schema/model.ts";
import { Contents } from "./Contents.tsx";
import { type Form, FormContext, WarningsContext } from "./context.ts";
import { BranchSelect, useShownControl } from "./union.tsx";

type SchemaFormProps = {
  view: SchemaView;
  value: JsonObject;
  onChange: (value: JsonObject) => void;
  /** Shown at the fields that they point to. */
  findings?: Finding[];
  upload?: Form["upload"];
};

/** A form for an object. Give it a new `key` when its value is replaced from outside. */
export function SchemaForm({ view, value, onChange, findings, upload }: SchemaFormProps) {
  const element = useRef<HTMLDivElement>(null);
  const latest = useRef({ value, onChange });
  const focusNext = useRef<string>(undefined);
  const [first] = useState(() => ({ value, unfolded: unfoldedAtFirst(value) }));
  // React draws a deferred update in slices, so a form of a hundred fields does not block the page.
  const drawn = useDeferredValue(true, false);

  useLayoutEffect(() => {
    latest.current = { value, onChange };
    if (element.current && focusNext.current !== undefined) focusField(element.current, focusNext.current);
    focusNext.current = undefined;
  });

  const form = useMemo(
    (): Form => ({
      view,
      upload,
      startsFolded: (pointer) => !first.unfolded.has(pointer) && valueAt(first.value, pointer) instanceof Object,
      edit(pointer, next, focus) {
        focusNext.current = focus;
        latest.current.value = withValue(latest.current.value, pointer, next) as JsonObject;
        latest.current.onChange(latest.current.value);
      },
    }),
    [view, upload, first],
  );
  const warnings = useMemo(() => byPointer(findings ?? []), [findings]);

  return (
    <FormContext value={form}>
      <WarningsContext value={warnings}>
        <div ref={element} className="flex flex-col gap-1.5">
          {drawn && <Root view={view} value={value} />}
        </div>
      </WarningsContext>
    </FormContext>
  );
}

function Root({ view, value }: { view: SchemaView; value: Json }) {
  const { control, branches } = useShownControl(controlOf(view, view.root), value);
  const objects = branches?.options.filter((option) => option.control.kind === "object") ?? [];
  return (
    <>
      {branches && objects.length > 1 && <BranchSelect {...branches} options={objects} pointer="" value={value} />}
      <Contents control={control} pointer="" value={value} />
    </>
  );
}

function focusField(form: HTMLElement, pointer: string): void {
  const field = pointer === "" ? form : form.querySelector(`[data-field="${CSS.escape(pointer)}"]`);
  const target = field?.querySelector("textarea, input:not([type=file]), select") ?? field?.querySelector("[data-add]");
  if (target instanceof HTMLElement) target.focus();
  if (target instanceof HTMLInputElement) target.select();
}

function byPointer(findings: Finding[]): Map<string, string[]> {
  const messages = new Map<string, string[]>();
  for (const { dataPointers = [], message } of findings) {
    for (const pointer of dataPointers) messages.set(pointer, [...(messages.get(pointer) ?? []), message]);
  }
  return messages;
}
