import { CircleDashed, FileCode } from "lucide-react";
import { create } from "zustand";
import { refKey, type SchemaRef, titleOf } from "../../core/explore/names.ts";
import { contractWork } from "../../state/project/mapping-work.ts";
import { useQuery } from "../../state/query.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { notifyError } from "../../state/view/notices.ts";
import { IconButton } from "../../ui/Button.tsx";
import { download } from "../../ui/download.ts";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Select } from "../../ui/inputs.tsx";
import type { Language } from "../../workers/documents/contract.ts";
import { CodePane } from "./CodePane.tsx";

type Side = "input" | "output";

/** The choices outlive the tab, so that they hold from one tool to the next. */
const useChoices = create<{ language: Language; side: Side }>(() => ({ language: "typescript", side: "output" }));

export function TypesTab({ sourceId, selector }: SchemaRef) {
  const { language, side } = useChoices();
  const document = useDocument(sourceId);
  const isTool = "tool" in selector;
  const subject: SchemaRef = {
    sourceId,
    selector: isTool && side === "input" ? { tool: selector.tool, side } : selector,
  };
  const {
    value: code,
    error,
    pending,
  } = useQuery(() => contractWork.codeFor(subject, language), [refKey(subject), language, document?.revision]);
  const downloadModule = () =>
    contractWork.typesModule(sourceId).then((module) => download("tools.ts", module), notifyError);

  return (
    <CodePane
      name={titleOf(selector)}
      languages={["typescript", "zod", "json"]}
      language={language}
      onLanguage={(language) => useChoices.setState({ language })}
      code={code}
      error={error}
      pending={pending}
      choice={
        isTool && (
          <Select
            aria-label="Side"
            className="h-6! text-xs"
            value={side}
            onChange={({ target }) => useChoices.setState({ side: target.value as Side })}
          >
            <option value="output">Output</option>
            <option value="input">Input</option>
          </Select>
        )
      }
      actions={
        Boolean(document?.outline.tools.length) && (
          <IconButton
            icon={FileCode}
            label="Download types and handler helpers for all tools"
            onClick={downloadModule}
          />
        )
      }
    >
      {!code && !error && !pending && (
        <EmptyState icon={CircleDashed} title={`No ${side} schema`}>
          There is nothing to make types from.
        </EmptyState>
      )}
    </CodePane>
  );
}
