// biome-ignore-all lint/style/noRestrictedImports: these `features` folders are Monaco's own
import { loader } from "@monaco-editor/react";
import * as monaco from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/typescript/register";
import "monaco-editor/languages/definitions/yaml/register";
import JsonWorker from "monaco-editor/languages/features/json/json.worker?worker";
import { jsonDefaults } from "monaco-editor/languages/features/json/register";

self.MonacoEnvironment = { getWorker: (_id, label) => (label === "json" ? new JsonWorker() : new EditorWorker()) };
// Given an instance, the loader never turns to its CDN.
loader.config({ monaco });
void document.fonts.load('12px "JetBrains Mono Variable"').then(() => monaco.editor.remeasureFonts());

const schemas = new Map<string, string>();

/** Holds the model at `path` to a schema, or to none. */
export function setSchema(path: string, schema: string | undefined): void {
  // Each change restarts the JSON worker.
  if (schemas.get(path) === schema) return;
  if (schema === undefined) schemas.delete(path);
  else schemas.set(path, schema);
  jsonDefaults.setDiagnosticsOptions({
    ...jsonDefaults.diagnosticsOptions,
    schemaRequest: "ignore",
    schemas: [...schemas].map(([file, text]) => ({
      uri: `${file}.schema`,
      fileMatch: [file],
      schema: JSON.parse(text),
    })),
  });
}

/** Monaco takes only hexadecimal colours, so the page's tokens are read back from the browser. */
function token(name: string): string {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = `var(--color-${name})`;
  const channels = getComputedStyle(probe).color.match(/\d+/g) ?? [];
  probe.remove();
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, "0")).join("")}`;
}

const TOKEN_COLORS = {
  "": "ink",
  "string.key.json": "ink",
  "string.value.json": "string",
  "string.yaml": "string",
  string: "string",
  number: "number",
  keyword: "keyword",
  "keyword.json": "keyword",
  type: "type",
  comment: "faint",
  delimiter: "muted",
};

export const THEME = "outshape";

function applyTheme(): void {
  const background = token("surface");
  monaco.editor.defineTheme(THEME, {
    base: background < "#8" ? "vs-dark" : "vs",
    inherit: true,
    rules: Object.entries(TOKEN_COLORS).map(([name, color]) => ({ token: name, foreground: token(color) })),
    colors: {
      "editor.background": background,
      "editorLineNumber.foreground": token("faint"),
      "editorLineNumber.dimmedForeground": token("faint"),
      "editorLineNumber.activeForeground": token("ink"),
      "editorIndentGuide.background1": token("line"),
      "editorWidget.background": token("raised"),
      ...Object.fromEntries([1, 2, 3].map((level) => [`editorBracketHighlight.foreground${level}`, token("muted")])),
      "editorSuggestWidget.selectedBackground": token("selected"),
      "editorSuggestWidget.selectedForeground": token("ink"),
      "editorSuggestWidget.selectedIconForeground": token("ink"),
      "editorSuggestWidget.focusHighlightForeground": token("accent"),
      focusBorder: "#00000000",
    },
  });
  monaco.editor.setTheme(THEME);
}

applyTheme();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", applyTheme);
new MutationObserver(applyTheme).observe(document.documentElement, { attributeFilter: ["data-theme"] });
