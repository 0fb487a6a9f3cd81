import { clsx } from "clsx";
import { Trash2, X } from "lucide-react";
import type { PlainControl } from "../../core/form/control.ts";
import { blankValue } from "../../core/form/start.ts";
import type { Json } from "../../core/json/value.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { useForm } from "./context.ts";

type StateButtonsProps = {
  control: PlainControl;
  pointer: string;
  value: Json | undefined;
  nullable: boolean;
  removable: boolean;
  /** The id of the field's name. */
  label: string;
};

/** Moves a field between unset, null and empty. */
export function StateButtons({ control, pointer, value, nullable, removable, label }: StateButtonsProps) {
  const { view, edit } = useForm();
  const parent = pointer.slice(0, pointer.lastIndexOf("/"));
  const toggleNull = () => edit(pointer, value !== null ? null : removable ? blankValue(view, control) : undefined);
  return (
    <div className="flex h-7 w-15 items-center justify-end">
      {(nullable || value === null) && (
        <Button
          variant="ghost"
          size="sm"
          title="Send null"
          aria-pressed={value === null}
          aria-describedby={label}
          className="w-9 font-mono text-2xs!"
          onClick={toggleNull}
        >
          null
        </Button>
      )}
      {value === undefined ? (
        <Button
          variant="ghost"
          size="sm"
          aria-label="Set to empty text"
          title="Set to empty text"
          aria-describedby={label}
          // From the keyboard, typing and deleting does the same.
          tabIndex={-1}
          className={clsx("invisible w-6 font-mono", control.kind === "text" && "group-hover/field:visible")}
          onClick={() => edit(pointer, "", pointer)}
        >
          ""
        </Button>
      ) : (
        <IconButton
          icon={removable ? Trash2 : X}
          label={removable ? "Remove" : "Unset"}
          aria-describedby={label}
          onClick={() => edit(pointer, undefined, removable ? parent : pointer)}
        />
      )}
    </div>
  );
}
