import { clsx } from "clsx";
import { FileUp, FolderOpen } from "lucide-react";
import { type ChangeEvent, type ClipboardEvent, useLayoutEffect, useRef, useState } from "react";
import { type Position, Problem } from "../../core/problem.ts";
import { openText } from "../../state/sources/open.ts";
import { Button } from "../../ui/Button.tsx";
import { CodeEditor } from "../../ui/CodeEditor.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import { openDropped, pickedFiles } from "./dropped.ts";
import { targetIn } from "./form-fields.ts";
import { useAttempt } from "./useAttempt.ts";

const LABEL = "Paste a description";
/** A text area lays out all of its text, which stalls the page beyond this. */
const PLAIN_CHARACTERS = 50_000;

/** From the fault to the end of its line. */
function spanAt(text: string, { line, column }: Position): { start: number; end: number } {
  let lineStart = 0;
  for (let passed = 1; passed < line; passed++) lineStart = text.indexOf("\n", lineStart) + 1 || text.length;
  const lineEnd = text.indexOf("\n", lineStart);
  return { start: lineStart + column - 1, end: lineEnd < 0 ? text.length : lineEnd };
}

type Props = { onOpened?(): void /** Gets a URL, a path or a command. */; onTarget(target: string): void };

/** Opens what is pasted at once. Text that does not load stays in the box, with its fault selected. */
export function PasteBox({ onOpened, onTarget }: Props) {
  const [text, setText] = useState("");
  const [fault, setFault] = useState<{ start: number; end: number }>();
  const { busy, problem, attempt } = useAttempt();
  const area = useRef<HTMLTextAreaElement>(null);
  const filePicker = useRef<HTMLInputElement>(null);
  const folderPicker = useRef<HTMLInputElement>(null);

  useLayoutEffect(() => {
    if (!fault || !area.current) return;
    // Browsers scroll to the caret on focus, and to a selection never.
    area.current.blur();
    area.current.setSelectionRange(fault.start, fault.start);
    area.current.focus();
    area.current.setSelectionRange(fault.start, fault.end);
  }, [fault]);

  const open = (given: string) =>
    attempt(async () => {
      const target = targetIn(given);
      if (target) {
        setText("");
        return onTarget(target);
      }
      try {
        await openText("Pasted text", given);
        onOpened?.();
      } catch (error) {
        const shown = given.replaceAll("\r\n", "\n");
        setText(shown);
        setFault(error instanceof Problem && error.position ? spanAt(shown, error.position) : undefined);
        throw error;
      }
    });

  function onPaste(event: ClipboardEvent<HTMLTextAreaElement>) {
    const { selectionStart, selectionEnd } = event.currentTarget;
    const pasted = event.clipboardData.getData("text/plain");
    if (!pasted || selectionEnd - selectionStart < text.length) return;
    event.preventDefault();
    void open(pasted);
  }

  function onPick({ target }: ChangeEvent<HTMLInputElement>) {
    const files = [...(target.files ?? [])];
    target.value = "";
    void attempt(() => openDropped(pickedFiles(files)));
  }

  return (
    <div className="flex min-h-44 flex-1 flex-col gap-2">
      <div className="flex min-h-36 flex-1 flex-col overflow-hidden rounded-lg border border-line-strong border-dashed bg-surface has-[textarea:focus]:border-accent has-[textarea:focus]:border-solid">
        {text.length > PLAIN_CHARACTERS ? (
          <CodeEditor
            label={LABEL}
            language={/^\s*[{[]/.test(text) ? "json" : "yaml"}
            value={text}
            highlight={fault}
            onChange={setText}
            onSubmit={() => open(text)}
          />
        ) : (
          <textarea
            ref={area}
            aria-label={LABEL}
            // biome-ignore lint/a11y/noAutofocus: pasting is the first thing that this screen is for
            autoFocus
            spellCheck={false}
            placeholder="Paste or drop Swagger, OpenAPI, an MCP tool list, MTP describe output or a JSON Schema, or its URL or path"
            className="flex-1 resize-none p-3 font-mono text-xs outline-none placeholder:font-sans placeholder:text-faint placeholder:text-sm"
            value={text}
            onChange={(event) => setText(event.target.value)}
            onPaste={onPaste}
            onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && open(text)}
          />
        )}
        <div className={clsx("flex shrink-0 items-center gap-1 p-2", text !== "" && "border-t")}>
          <Button variant="ghost" icon={FileUp} onClick={() => filePicker.current?.click()}>
            Choose files
          </Button>
          <Button variant="ghost" icon={FolderOpen} onClick={() => folderPicker.current?.click()}>
            Choose a folder
          </Button>
          <input ref={filePicker} type="file" hidden multiple onChange={onPick} />
          <input ref={folderPicker} type="file" hidden {...{ webkitdirectory: "" }} onChange={onPick} />
          <span className="ml-auto px-1">{busy && <Spinner label="Reading" />}</span>
          {text.trim() !== "" && (
            <Button variant="primary" disabled={busy} onClick={() => open(text)}>
              Open
            </Button>
          )}
        </div>
      </div>
      {problem && <Notice tone="danger">{problem}</Notice>}
    </div>
  );
}
