import { CircleDashed, FileCode } from "lucide-react";
import { create } from "zustand";
import { refKey, type SchemaRef, titleOf } from "../../core/explore/names.ts";
import { useMapping } from "../../state/project/mapping.ts";
import { typesModule } from "../../state/project/mapping-edit.ts";
import { contractWork } from "../../state/project/mapping-work.ts";
import { useQuery } from "../../state/query.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { notify, notifyError } from "../../state/view/notices.ts";
import { IconButton } from "../../ui/Button.tsx";
import { download } from "../../ui/download.ts";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Select } from "../../ui/inputs.tsx";
import type { Language } from "../../workers/documents/contract.ts";
import { CodePane } from "./CodePane.tsx";

/** The choice outlives the tab, so that it holds from one tool to the next. */
const useChoices = create<{ language: Language }>(() => ({ language: "typescript" }));

export function TypesTab({ sourceId, selector, onSide }: SchemaRef & { onSide?: (side: string) => void }) {
  const { language } = useChoices();
  const document = useDocument(sourceId);
  const isTool = "tool" in selector;
  const toolId = isTool ? selector.tool : "";
  const side = isTool ? selector.side : "output";
  const subject: SchemaRef = { sourceId, selector };
  const { schemasId, targets = [] } = useMapping(sourceId, side === "input" ? "" : toolId) ?? {};
  const lent = useDocument(schemasId)?.revision;
  const {
    value: code,
    error,
    pending,
  } = useQuery(
    () =>
      schemasId
        ? contractWork.mappedCodeFor(schemasId, toolId, targets, language)
        : contractWork.codeFor(subject, language),
    [refKey(subject), language, document?.revision, schemasId, JSON.stringify(targets), lent],
  );
  async function downloadModule() {
    const { content, notices } = await typesModule(sourceId);
    download("tools.ts", content);
    for (const notice of notices) notify(notice, "info");
  }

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
            onChange={({ target }) => onSide?.(target.value)}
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
            onClick={() => downloadModule().catch(notifyError)}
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
