import { clsx } from "clsx";
import { FileText } from "lucide-react";
import type { ClipboardEvent } from "react";
import { fileOf } from "../../core/call/values.ts";
import { gradeOfField } from "../../core/secrets/classify.ts";
import { Grade } from "../../core/secrets/grade.ts";
import { plural } from "../../core/text/phrases.ts";
import { useMarks } from "../../state/runs/marks.ts";
import { useSelection } from "../../state/view/selection.ts";
import { Input, Textarea } from "../../ui/inputs.tsx";
import { useForm } from "./context.ts";
import { placeholderOf } from "./placeholder.ts";
import type { ValueProps } from "./ValueControl.tsx";

/** A browser takes longer than a frame to lay out more than this. */
const LONGEST_SHOWN = 50_000;

export function TextBox({ control, name, pointer, value, labelling }: ValueProps) {
  const { edit } = useForm();
  const marks = useMarks(useSelection(({ source }) => source) ?? "");
  const { schema } = control;
  const text = typeof value === "string" ? value : "";
  const summary = fileOf(value) ?? (text.length > LONGEST_SHOWN ? plural(text.length, "character") : undefined);
  const box = {
    ...labelling,
    mono: true,
    value: text,
    placeholder: placeholderOf(control, value),
    onChange: (event: { target: { value: string } }) => edit(pointer, event.target.value),
  };
  const size = "min-w-20 flex-1 basis-20";
  const isSecret = gradeOfField({ name, schemas: [schema], marks }) >= Grade.freeText;

  if (summary !== undefined) {
    return (
      <span className={`${size} flex h-7 items-center gap-1.5 rounded-md bg-hover px-2 font-mono text-xs`}>
        <FileText aria-hidden className="text-faint" />
        <span className="truncate">{summary}</span>
      </span>
    );
  }
  // An input drops line breaks, so it is used only for a secret that has none. A pasted private key has them.
  function pasteLines(event: ClipboardEvent) {
    const pasted = event.clipboardData.getData("text");
    if (!pasted.trim().includes("\n")) return;
    event.preventDefault();
    edit(pointer, pasted, pointer);
  }
  if (isSecret && !text.includes("\n")) return <Input {...box} type="password" className={size} onPaste={pasteLines} />;
  return (
    <Textarea
      {...box}
      rows={text.split("\n", 8).length}
      className={clsx(
        size,
        "field-sizing-content max-h-40 min-h-7 resize-none py-1.25!",
        "placeholder-shown:h-7 placeholder-shown:overflow-hidden placeholder-shown:whitespace-nowrap",
        isSecret && "[-webkit-text-security:disc]",
      )}
    />
  );
}
