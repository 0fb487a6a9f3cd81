import { clsx } from "clsx";
import { X } from "lucide-react";
import { useEffect, useMemo } from "react";
import { byteSize } from "../../core/text/units.ts";
import { type Edit, MOST_EDITABLE } from "../../state/judge/edits.ts";
import type { Target } from "../../state/judge/judge.ts";
import { useQuery } from "../../state/query.ts";
import { useTool } from "../../state/sources/tool.ts";
import { useSelection } from "../../state/view/selection.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { CodeEditor } from "../../ui/CodeEditor.tsx";
import { Select } from "../../ui/inputs.tsx";
import { OpenFileButton, takesReplies } from "./intake.tsx";
import type { OnEdit } from "./useEditing.ts";
import type { Chosen } from "./useFocus.ts";
import type { Judged } from "./useJudged.ts";

type ReplyEditorProps = {
  onEdit: OnEdit;
  edit: Edit;
  sourceId: string;
  target: Target;
  judged?: Judged;
  focus?: Chosen;
};

export function ReplyEditor({ onEdit, edit, sourceId, target, judged, focus }: ReplyEditorProps) {
  const { content } = edit;
  const isTyped = typeof content === "string";
  const { value: spans } = useQuery(
    () => (isTyped ? judged?.ask.markers(focus?.pointer) : undefined),
    [judged, isTyped, focus?.pointer],
  );
  const markers = useMemo(
    () => spans?.map((span) => ({ ...span, message: judged?.summary.verdict.findings[span.finding]?.message ?? "" })),
    [spans, judged],
  );
  const highlight =
    focus && focus.by !== "verdict" ? spans?.find(({ pointer }) => pointer === focus.pointer) : undefined;
  const isSequence = judged?.summary.eachItem || !/json$/.test(edit.mediaType ?? "json");

  return (
    <div
      className={clsx("flex shrink-0 flex-col border-b", isTyped && "h-2/5 min-h-24")}
      {...takesReplies(onEdit, MOST_EDITABLE)}
    >
      <div className="flex h-8 shrink-0 items-center gap-1 bg-canvas pr-1.5 pl-3">
        <span className="section-title mr-auto truncate">
          {isTyped ? "Checked as you type" : `${byteSize(content.size)}, too long to edit here`}
        </span>
        {"tool" in target && <ResponsePicker onEdit={onEdit} edit={edit} sourceId={sourceId} toolId={target.tool} />}
        {!isTyped && (
          <Button variant="ghost" size="sm" onClick={() => onEdit({ content: "" })}>
            Clear
          </Button>
        )}
        <OpenFileButton onEdit={onEdit} variant="ghost" />
        <IconButton icon={X} label="Close the editor" onClick={() => onEdit({ open: false })} />
      </div>
      {isTyped && (
        <CodeEditor
          label="Reply text"
          value={content}
          language={isSequence ? "plaintext" : "json"}
          onChange={(text) => onEdit({ content: text })}
          markers={markers}
          highlight={highlight}
          autoFocus={content === ""}
          wrap
        />
      )}
    </div>
  );
}

type ResponsePickerProps = { onEdit: OnEdit; edit: Edit; sourceId: string; toolId: string };

/** An operation has several responses, and pasted text does not say which one it is. */
function ResponsePicker({ onEdit, edit, sourceId, toolId }: ResponsePickerProps) {
  const tool = useTool(sourceId, toolId);
  const outputs = tool?.kind === "http" ? tool.outputs : [];
  const isBlank = edit.content === "";
  const { status, mediaType } = useSelection();
  // Until there is text, it follows the response that the schema pane shows.
  useEffect(() => {
    if (isBlank) onEdit({ status, mediaType });
  }, [onEdit, isBlank, status, mediaType]);
  if (outputs.length < 2) return null;

  const chosen = outputs.findIndex(
    (output) => output.status === edit.status && (output.mediaType === edit.mediaType || !edit.mediaType),
  );
  const namesTypes = new Set(outputs.map((output) => output.status)).size < outputs.length;
  return (
    <Select
      aria-label="Response that the text stands for"
      className="h-6! max-w-36 text-xs!"
      value={chosen}
      onChange={({ target }) => {
        const output = outputs[Number(target.value)];
        onEdit({ status: output?.status, mediaType: output?.mediaType });
      }}
    >
      {chosen < 0 && <option value={-1}>{edit.status ?? "Success"}</option>}
      {outputs.map((output, index) => (
        <option key={`${output.status} ${output.mediaType}`} value={index}>
          {output.status} {namesTypes ? output.mediaType : ""}
        </option>
      ))}
    </Select>
  );
}
