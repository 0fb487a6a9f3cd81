import { Paperclip } from "lucide-react";
import { useRef } from "react";
import { fileModeOf } from "../../core/form/files.ts";
import type { Json } from "../../core/json/value.ts";
import { Problem } from "../../core/problem.ts";
import type { SchemaObject } from "../../core/schema/model.ts";
import { attachFile } from "../../state/runs/attachments.ts";
import { notifyError } from "../../state/view/notices.ts";
import { Button } from "../../ui/Button.tsx";
import { useForm } from "./context.ts";

/** A file that is written into the arguments is copied with them at every keystroke. */
const LARGEST_INLINE_MB = 10;

type FileButtonProps = {
  pointer: string;
  schema: SchemaObject;
  multiple?: boolean;
  describedBy?: string;
  onPick: (values: Json[]) => void;
};

export function FileButton({ pointer, schema, multiple, describedBy, onPick }: FileButtonProps) {
  const { upload } = useForm();
  const input = useRef<HTMLInputElement>(null);

  async function valueFor(file: File): Promise<Json> {
    const mode = fileModeOf(schema);
    const isPart = mode === "bytes" && pointer.startsWith(`${upload?.pointer}/`);
    if (upload && (upload.whole ? pointer === upload.pointer : isPart)) return attachFile(file);
    if (file.size > LARGEST_INLINE_MB * 1e6) {
      throw new Problem(`${file.name} is too large to write into the arguments. The limit is ${LARGEST_INLINE_MB} MB.`);
    }
    return mode === "base64" || schema.format === "binary" ? readBase64(file) : file.text();
  }

  return (
    <>
      <Button
        icon={Paperclip}
        className="text-xs"
        aria-describedby={describedBy}
        onClick={() => input.current?.click()}
      >
        {multiple ? "Add files" : "File"}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          // Otherwise choosing the same file again is no change.
          target.value = "";
          if (files.length > 0) Promise.all(files.map(valueFor)).then(onPick, notifyError);
        }}
      />
    </>
  );
}

/** `FileReader` encodes off the main thread. */
function readBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
