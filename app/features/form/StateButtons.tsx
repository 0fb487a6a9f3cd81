// The buttons that move a field between unset, null and empty.
import { clsx } from "clsx";
import { Trash2, X } from "lucide-react";
import type { PlainControl } from "../../core/form/control.ts";
import { blankValue } from "../../core/form/start.ts";
import type { Json } from "../../core/json/value.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { useForm } from "./context.ts";

type StateProps = {
  control: PlainControl;
  pointer: string;
  value: Json | undefined;
  removable: boolean;
  /** The id of the field's name. */
  label: string;
};

export function NullButton({ control, pointer, value, removable, label }: StateProps) {
  const { view, edit } = useForm();
  return (
    <Button
      variant="ghost"
      size="sm"
      title="Send null"
      aria-pressed={value === null}
      aria-describedby={label}
      className="my-0.5 ml-auto w-9 font-mono text-2xs!"
      onClick={() => edit(pointer, value !== null ? null : removable ? blankValue(view, control) : undefined)}
    >
      null
    </Button>
  );
}

/** An unset text has the way to empty in its place. */
export function UnsetButton({ control, pointer, value, removable, label }: StateProps) {
  const { edit } = useForm();
  const parent = pointer.slice(0, pointer.lastIndexOf("/"));
  return value === undefined ? (
    <Button
      variant="ghost"
      size="sm"
      aria-label="Set to empty text"
      title="Set to empty text"
      aria-describedby={label}
      // From the keyboard, typing and deleting does the same.
      tabIndex={-1}
      className={clsx("invisible my-0.5 w-6 font-mono", control.kind === "text" && "group-hover/field:visible")}
      onClick={() => edit(pointer, "", pointer)}
    >
      ""
    </Button>
  ) : (
    <IconButton
      icon={removable ? Trash2 : X}
      label={removable ? "Remove" : "Unset"}
      aria-describedby={label}
      className="my-0.5"
      onClick={() => edit(pointer, undefined, removable ? parent : pointer)}
    />
  );
}
