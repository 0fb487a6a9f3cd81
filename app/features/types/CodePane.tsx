import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { fileNames } from "../../core/export/file-names.ts";
import { byteSize } from "../../core/text/units.ts";
import { IconButton } from "../../ui/Button.tsx";
import { CodeEditor } from "../../ui/CodeEditor.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { download } from "../../ui/download.ts";
import { Notice } from "../../ui/Notice.tsx";
import { Segmented } from "../../ui/Segmented.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import type { Code, Language } from "../../workers/documents/contract.ts";

const LANGUAGES: Record<Language, { label: string; ending: string }> = {
  typescript: { label: "TypeScript", ending: ".ts" },
  zod: { label: "Zod", ending: ".zod.ts" },
  json: { label: "JSON Schema", ending: ".json" },
};

type CodePaneProps = {
  /** What the file is called when it is downloaded. */
  name: string;
  languages: Language[];
  language: Language;
  onLanguage: (language: Language) => void;
  code?: Code;
  error?: string;
  pending: boolean;
  choice?: ReactNode;
  actions?: ReactNode;
  /** Notes above the code. */
  children?: ReactNode;
};

/** Generated code in a choice of languages, to copy or download. */
export function CodePane(props: CodePaneProps) {
  const { name, languages, language, onLanguage, code, error, pending, choice, actions, children } = props;
  const { label, ending } = LANGUAGES[language];
  const fileName = (fileNames([name]).get(name) ?? "").replace(/\.json$/, ending);
  const options = languages.map((id) => ({ id, label: LANGUAGES[id].label }));
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <div className="toolbar h-auto! min-h-9 flex-wrap gap-y-1 py-1">
        <Segmented label="Language" options={options} value={language} onChange={onLanguage} />
        {choice}
        <div className="ml-auto flex items-center gap-0.5">
          {pending && <Spinner label="Generating" />}
          {code && <CopyButton label={`Copy ${label}`} text={() => code.whole.text()} />}
          {code && (
            <IconButton icon={Download} label={`Download ${label}`} onClick={() => download(fileName, code.whole)} />
          )}
          {actions}
        </div>
      </div>
      {children}
      {error && (
        <Notice tone="danger" className="m-3">
          {error}
        </Notice>
      )}
      {code?.isCut && (
        <p className="border-b px-3 py-1 text-faint text-xs">
          This is the start of {byteSize(code.whole.size)}. Copy and Download give all of it.
        </p>
      )}
      {code && <CodeEditor label={label} value={code.start} language={language === "json" ? "json" : "typescript"} />}
    </div>
  );
}
