import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import { memo, type ReactNode, use, useId, useState } from "react";
import { controlOf } from "../../core/form/control.ts";
import { fileModeOf } from "../../core/form/files.ts";
import type { Json } from "../../core/json/value.ts";
import { typeLabel } from "../../core/schema/label.ts";
import type { Schema } from "../../core/schema/model.ts";
import { plural } from "../../core/text/phrases.ts";
import { Contents } from "./Contents.tsx";
import { type Labelling, useForm, WarningsContext } from "./context.ts";
import { FileButton } from "./FileButton.tsx";
import { NullButton, UnsetButton } from "./StateButtons.tsx";
import { BranchSelect, useShownControl } from "./union.tsx";
import { ValueControl } from "./ValueControl.tsx";

type FieldProps = {
  name: string;
  schema: Schema;
  pointer: string;
  value: Json | undefined;
  required?: boolean;
  /** An item of a list or an entry of a map, which is removed instead of unset. */
  removable?: boolean;
  /** Stands in place of the name. */
  keyBox?: ReactNode;
};

/** A Markdown link, whose address would fill both lines of a description. */
const LINK = /\[([^\]]+)\]\([^)]*\)/g;

export const Field = memo(function Field(props: FieldProps) {
  const { name, schema, pointer, value, required = false, removable = false, keyBox } = props;
  const { view, startsFolded, upload, edit } = useForm();
  const id = useId();
  const declared = controlOf(view, schema);
  const { control, branches } = useShownControl(declared, value);
  const [folded, setFolded] = useState(() => startsFolded(pointer));
  const nested = (control.kind === "object" || control.kind === "list") && value !== undefined && value !== null;
  if (folded && !nested) setFolded(false);

  const takesFile =
    (upload?.whole && upload.pointer === pointer) || (control.kind === "text" && fileModeOf(control.schema));
  const label = `${id}name`;
  const labelling: Labelling = {
    id,
    "aria-labelledby": label,
    "aria-describedby": `${id}about ${id}warning`,
    "aria-required": required,
  };
  const state = { control, pointer, value, removable, label };
  const description = removable ? undefined : (declared.schema.description ?? control.schema.description);

  return (
    <div data-field={pointer} className="flex min-w-0 flex-col gap-0.5">
      <div className="group/field grid grid-cols-[minmax(0,9fr)_minmax(0,11fr)_auto] items-start gap-x-1">
        <div className="relative flex min-h-7 min-w-0 flex-wrap content-center items-center gap-x-1.5">
          <span className={keyBox ? "sr-only" : "wrap-anywhere font-mono text-xs"}>
            <label id={label} htmlFor={id} className={clsx(declared.schema.deprecated && "line-through")}>
              {name}
            </label>
            {required && (
              <span aria-hidden title="Required" className="text-danger">
                *
              </span>
            )}
          </span>
          {keyBox}
          {!removable && !description && <span className="truncate text-2xs text-type">{typeLabel(view, schema)}</span>}
        </div>
        <div className="flex min-w-0 flex-wrap items-start gap-1">
          {branches && <BranchSelect {...branches} pointer={pointer} value={value} describedBy={label} />}
          {nested ? (
            <Fold folded={folded} onToggle={() => setFolded(!folded)} value={value} label={label} />
          ) : (
            <ValueControl {...{ control, name, pointer, value, removable, labelling }} tag={branches?.chosen.tag} />
          )}
          {takesFile && (
            <FileButton
              pointer={pointer}
              schema={control.schema}
              describedBy={label}
              onPick={([file]) => edit(pointer, file)}
            />
          )}
          {(declared.nullable || value === null) && <NullButton {...state} />}
        </div>
        <UnsetButton {...state} />
      </div>
      {description && (
        <p title={description} className="wrap-anywhere line-clamp-2 pr-7 text-faint text-xs">
          <span className="mr-1.5 text-2xs text-type">{typeLabel(view, schema)}</span>
          <span id={`${id}about`}>{description.slice(0, 600).replace(LINK, "$1")}</span>
        </p>
      )}
      <Warnings id={`${id}warning`} pointer={pointer} unset={value === undefined} />
      {nested && !folded && (
        <fieldset aria-labelledby={label} className="mt-1 ml-0.5 flex min-w-0 flex-col gap-1.5 border-l pl-2.5">
          <Contents key={branches?.options.indexOf(branches.chosen)} {...{ control, pointer, value }} />
        </fieldset>
      )}
    </div>
  );
});

function Fold(props: { folded: boolean; onToggle: () => void; value: Json; label: string }) {
  const count = Object.keys(props.value as object).length;
  return (
    <button
      type="button"
      aria-expanded={!props.folded}
      aria-describedby={props.label}
      onClick={props.onToggle}
      className="flex h-7 cursor-pointer items-center gap-0.5 rounded-md pr-1.5 text-muted text-xs hover:text-ink"
    >
      <ChevronRight aria-hidden className={clsx(!props.folded && "rotate-90")} />
      {count === 0 ? "empty" : Array.isArray(props.value) ? plural(count, "item") : `${plural(count, "field")} set`}
    </button>
  );
}

/** Apart from its field, so that a new check draws only these again. */
function Warnings({ id, pointer, unset }: { id: string; pointer: string; unset: boolean }) {
  const messages = use(WarningsContext).get(pointer);
  if (!messages) return null;
  // The star already says that an unset field is required; a form must not open covered in warnings.
  return (
    <p id={id} className={unset ? "hidden" : "wrap-anywhere text-warning text-xs"}>
      {messages.join(" ")}
    </p>
  );
}
