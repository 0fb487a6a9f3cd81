import { Editor } from "@monaco-editor/react";
import * as monaco from "monaco-editor/editor";
import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import type { CodeEditorProps, TextRange } from "./CodeEditor.tsx";
import { setSchema, THEME } from "./monaco.ts";

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  fontFamily: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSize: 12,
  lineHeight: 18,
  tabSize: 2,
  padding: { top: 8, bottom: 8 },
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  scrollbar: {
    verticalScrollbarSize: 8,
    horizontalScrollbarSize: 8,
    alwaysConsumeMouseWheel: false,
    useShadows: false,
  },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  renderLineHighlight: "none",
  scrollBeyondLastLine: false,
  fixedOverflowWidgets: true,
  quickSuggestions: { other: true, strings: true },
  wordBasedSuggestions: "off",
  occurrencesHighlight: "off",
  colorDecorators: false,
  links: false,
  // Tab must lead out of the editor, or the keyboard is trapped in it.
  tabFocusMode: true,
};

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  info: monaco.MarkerSeverity.Info,
};

const rangeIn = (model: monaco.editor.ITextModel, { start, end }: TextRange) =>
  monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));

let editors = 0;

export function MonacoEditor(props: CodeEditorProps & { waiting: ReactNode }) {
  const { label, value, onChange, language = "json", schema, highlight, markers, firstLine = 1, wrap } = props;
  const [path] = useState(() => `inmemory://outshape/${++editors}`);
  const [editor, setEditor] = useState<monaco.editor.IStandaloneCodeEditor>();
  const readOnly = !onChange;

  useEffect(() => setSchema(path, schema), [path, schema]);
  useEffect(() => () => setSchema(path, undefined), [path]);

  const onKeyDown = useEffectEvent((event: monaco.IKeyboardEvent) => {
    if (!props.onSubmit || !event.equals(monaco.KeyMod.CtrlCmd | monaco.KeyCode.Enter)) return;
    event.preventDefault();
    event.stopPropagation();
    props.onSubmit();
  });
  useEffect(() => {
    const listener = editor?.onKeyDown((event) => onKeyDown(event));
    return () => listener?.dispose();
  }, [editor]);

  const { start, end } = highlight ?? {};
  // biome-ignore lint/correctness/useExhaustiveDependencies: new text moves the offsets
  useEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model || start === undefined || end === undefined) return;
    const range = rangeIn(model, { start, end });
    const tint = editor.createDecorationsCollection([
      {
        range,
        options: {
          isWholeLine: true,
          className: "bg-canvas",
          linesDecorationsClassName: "border-accent border-l-2 ml-1",
        },
      },
    ]);
    editor.revealLineNearTop(range.startLineNumber, monaco.editor.ScrollType.Immediate);
    if (!editor.hasTextFocus()) editor.setPosition(range.getStartPosition());
    return () => tint.clear();
  }, [editor, start, end, value]);

  useEffect(() => {
    const model = editor?.getModel();
    if (!model) return;
    const data = (markers ?? []).map((marker) => ({
      ...rangeIn(model, marker),
      message: marker.message,
      severity: SEVERITIES[marker.severity],
    }));
    monaco.editor.setModelMarkers(model, "outshape", data);
  }, [editor, markers]);

  const options = useMemo(
    (): typeof OPTIONS => ({
      ...OPTIONS,
      ariaLabel: label,
      readOnly,
      // An excerpt of a file is not whole JSON, and nobody can mend text that is read-only.
      renderValidationDecorations: readOnly && !markers ? "off" : "on",
      wordWrap: wrap ? "on" : "off",
      lineNumbers: firstLine === false ? "off" : (line) => String(line + firstLine - 1),
      lineNumbersMinChars: firstLine === false ? 0 : Math.max(4, String(firstLine).length + 1),
    }),
    [label, readOnly, markers, wrap, firstLine],
  );

  return (
    <Editor
      path={path}
      value={value}
      language={language}
      theme={THEME}
      options={options}
      loading={props.waiting}
      saveViewState={false}
      onMount={(mounted) => {
        setEditor(mounted);
        if (props.autoFocus) mounted.focus();
      }}
      // A render that lagged behind the keys would put older text back.
      onChange={onChange && ((text) => flushSync(() => onChange(text ?? "")))}
    />
  );
}
