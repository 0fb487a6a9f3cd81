import { controlOf } from "../../core/form/control.ts";
import type { Upload } from "../../core/form/files.ts";
import { membersOf } from "../../core/form/members.ts";
import type { Finding } from "../../core/model.ts";
import { useQuery } from "../../state/query.ts";
import { setDraft } from "../../state/runs/drafts.ts";
import { Button } from "../../ui/Button.tsx";
import { CodeEditor } from "../../ui/CodeEditor.tsx";
import { Notice } from "../../ui/Notice.tsx";
import type { Input } from "../../workers/documents/form.ts";
import { SchemaForm } from "../form/SchemaForm.tsx";
import { type Arguments, formWorker } from "./useArguments.ts";

const LINE_HEIGHT = 18;

type FormTabProps = { args: Arguments; findings: Finding[]; upload?: Upload; onJson: () => void };

export function FormTab({ args, findings, upload, onJson }: FormTabProps) {
  const { view, value, problem, generation, setValue } = args;
  if (!value) {
    const action = (
      <Button size="sm" onClick={onJson}>
        Edit the JSON
      </Button>
    );
    return (
      <Notice tone="danger" action={action} className="m-3">
        {problem}
      </Notice>
    );
  }
  const root = controlOf(view, view.root);
  const isBare = root.kind === "object" && Object.keys(value).length === 0 && membersOf(view, root).length === 0;
  return (
    <div className="min-h-0 flex-1 overflow-auto py-2 pr-1.5 pl-3">
      {isBare && <p className="py-1 text-faint text-xs">This tool declares no arguments.</p>}
      <SchemaForm key={generation} {...{ view, value, findings, upload }} onChange={setValue} />
    </div>
  );
}

export function JsonTab({ input, args, onSubmit }: { input: Input; args: Arguments; onSubmit: () => void }) {
  const { latest: schema } = useQuery(() => formWorker.schemaText(input), [input, args.view]);
  // Monaco has no height of its own, and the pane is as tall as what it holds.
  const lines = Math.max(7, args.text.split("\n", 50).length + 1);
  return (
    <div className="flex min-h-0 grow flex-col" style={{ flexBasis: lines * LINE_HEIGHT }}>
      <CodeEditor
        label="Arguments as JSON"
        value={args.text}
        schema={schema}
        onChange={(text) => setDraft(input.sourceId, input.toolId, text)}
        onSubmit={onSubmit}
      />
    </div>
  );
}
