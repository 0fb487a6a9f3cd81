import { clsx } from "clsx";
import { Boundary } from "./Boundary.tsx";
import { lazyPart } from "./lazyPart.tsx";

const MonacoEditor = lazyPart(
  async () => (await import("./MonacoEditor.tsx")).MonacoEditor,
  ({ waiting }) => waiting,
);

/** Offsets into the text. */
export type TextRange = { start: number; end: number };

export type CodeEditorProps = {
  label: string;
  value: string;
  /** Without it the editor is read-only. */
  onChange?: (text: string) => void;
  language?: "json" | "yaml" | "typescript" | "plaintext";
  /** A standalone JSON Schema, as text, for completion, hovers and warnings. */
  schema?: string;
  /** Scrolled to and tinted. */
  highlight?: TextRange;
  markers?: readonly (TextRange & { message: string; severity: "error" | "warning" | "info" })[];
  /** The number of the first line, for an excerpt; `false` hides the numbers. */
  firstLine?: number | false;
  wrap?: boolean;
  autoFocus?: boolean;
  /** Ctrl+Enter. */
  onSubmit?: () => void;
  /** It takes the remaining height of a flex column unless this sets one. */
  className?: string;
};

/** Monaco, fetched on first use. Until it arrives the start of the text stands in its place. */
export function CodeEditor(props: CodeEditorProps) {
  const from = props.highlight?.start ?? 0;
  const waiting = (
    <pre aria-hidden className="size-full overflow-hidden py-2 pl-12 font-mono text-muted text-xs/4.5">
      {props.value.slice(from, from + 2000)}
    </pre>
  );
  return (
    <div className={clsx("relative min-h-0 min-w-0", props.className ?? "flex-1")}>
      <div className="absolute inset-0 flex">
        <Boundary>
          <MonacoEditor {...props} waiting={waiting} />
        </Boundary>
      </div>
    </div>
  );
}
