import { useState } from "react";
import { fileOf } from "../../core/call/values.ts";
import { type Control, controlOf, type Option, type PlainControl } from "../../core/form/control.ts";
import { canShow, pickOption } from "../../core/form/fit.ts";
import { switchedValue } from "../../core/form/start.ts";
import type { Json } from "../../core/json/value.ts";
import type { Schema } from "../../core/schema/model.ts";
import { Select } from "../../ui/inputs.tsx";
import { useForm } from "./context.ts";

const TEXT: Schema = { type: "string" };

type Branches = { options: Option[]; chosen: Option; choose: (option: Option) => void };

/** The control to draw. A value that the schema's own control cannot show gets one that shows any, so none is lost. */
export function useShownControl(
  declared: Control,
  value: Json | undefined,
): { control: PlainControl; branches?: Branches } {
  const { view } = useForm();
  const [current, choose] = useState<Option>();
  const control = canShow(declared, value) ? declared : controlOf(view, fileOf(value) === undefined || TEXT);
  if (control.kind !== "union") return { control };
  const chosen = pickOption(view, control.options, value, current);
  if (chosen !== current) choose(chosen);
  return { control: chosen.control, branches: { options: control.options, chosen, choose } };
}

type BranchSelectProps = Branches & { pointer: string; value: Json | undefined; describedBy?: string };

export function BranchSelect({ options, chosen, choose, pointer, value, describedBy }: BranchSelectProps) {
  const { view, edit } = useForm();
  return (
    <Select
      aria-label="Variant"
      aria-describedby={describedBy}
      className="max-w-full flex-none self-start bg-canvas text-muted text-xs"
      value={options.indexOf(chosen)}
      onChange={(event) => {
        const option = options[Number(event.target.value)] as Option;
        choose(option);
        // Looking through the variants of an unset field does not set it.
        if (value !== undefined) edit(pointer, switchedValue(view, option, value));
      }}
    >
      {options.map((option, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: labels may repeat, and the order is the schema's
        <option key={index} value={index}>
          {option.label}
        </option>
      ))}
    </Select>
  );
}
