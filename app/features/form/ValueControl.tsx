import { Plus } from "lucide-react";
import { useState } from "react";
import type { Option, PlainControl } from "../../core/form/control.ts";
import { typedNumber } from "../../core/form/edit.ts";
import { blankValue } from "../../core/form/start.ts";
import { equalJson } from "../../core/json/equal.ts";
import { asText, type Json } from "../../core/json/value.ts";
import { preview } from "../../core/text/phrases.ts";
import { Button } from "../../ui/Button.tsx";
import { Input, Select } from "../../ui/inputs.tsx";
import { type Labelling, useForm } from "./context.ts";
import { placeholderOf } from "./placeholder.ts";
import { TextBox } from "./TextBox.tsx";

export type ValueProps = {
  control: PlainControl;
  name: string;
  pointer: string;
  value: Json | undefined;
  removable: boolean;
  labelling: Labelling;
  tag?: Option["tag"];
};

/** The control of a field with nothing drawn beneath it. */
export function ValueControl(props: ValueProps) {
  const { control } = props;
  if (control.kind === "text") return <TextBox {...props} />;
  if (control.kind === "number") return <NumberBox {...props} />;
  return control.kind === "choice" ? <ChoiceBox {...props} values={control.values} /> : <AddButton {...props} />;
}

/** A text box, since `type="number"` hides half-typed text from the page and rounds long integers. */
function NumberBox({ control, pointer, value, removable, labelling }: ValueProps) {
  const { edit } = useForm();
  const [typed, setTyped] = useState("");
  const read = (text: string) => (text === "" && !removable ? undefined : typedNumber(text));
  return (
    <Input
      {...labelling}
      mono
      className="min-w-20 flex-1 basis-20"
      value={equalJson(read(typed), value) ? typed : (asText(value) ?? "")}
      placeholder={placeholderOf(control, value)}
      onChange={({ target }) => {
        setTyped(target.value);
        edit(pointer, read(target.value));
      }}
    />
  );
}

const textOf = (value: Json) => (typeof value === "string" && value.trim() !== "" ? value : preview(value));

function ChoiceBox({ control, pointer, value, removable, labelling, values }: ValueProps & { values: Json[] }) {
  const { edit } = useForm();
  const listed = control.nullable ? [...values, null] : values;
  const all = value === undefined || listed.some((each) => equalJson(each, value)) ? listed : [...listed, value];
  // `"1"` and `1`, or `"null"` and `null`, must not read alike.
  const plain = new Set(all.filter((each) => typeof each !== "string").map(textOf));
  function labelOf(each: Json): string {
    const text = typeof each === "string" && plain.has(each) ? preview(each) : textOf(each);
    const title = control.kind === "choice" ? control.titles?.get(each) : undefined;
    return title && title !== text ? `${title} (${text})` : text;
  }
  return (
    <Select
      {...labelling}
      className={`min-w-20 flex-1 basis-20 font-mono text-xs ${value === undefined ? "text-faint" : ""}`}
      value={all.findIndex((each) => equalJson(each, value))}
      onChange={({ target }) => edit(pointer, all[Number(target.value)])}
    >
      {!removable && <option value={-1}>{placeholderOf(control, undefined)}</option>}
      {all.map((each, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the order is the schema's
        <option key={index} value={index} className="text-ink">
          {labelOf(each)}
        </option>
      ))}
    </Select>
  );
}

function AddButton({ control, pointer, labelling, tag }: ValueProps) {
  const { view, edit } = useForm();
  return (
    <Button
      data-add
      size="sm"
      icon={Plus}
      className="my-0.5"
      aria-describedby={labelling["aria-labelledby"]}
      onClick={() => edit(pointer, blankValue(view, control, tag), pointer)}
    >
      {control.kind === "list" ? "Add list" : "Add"}
    </Button>
  );
}
