import { WandSparkles } from "lucide-react";
import { useState } from "react";
import { WRAPPER_KEY } from "../../core/export/wrapper.ts";
import { plural } from "../../core/text/phrases.ts";
import { useRunStamp } from "../../state/project/mapping-edit.ts";
import { contractWork } from "../../state/project/mapping-work.ts";
import { useQuery } from "../../state/query.ts";
import { repliesOf } from "../../state/runs/history.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { EmptyState } from "../../ui/EmptyState.tsx";
import type { Language } from "../../workers/documents/contract.ts";
import { CodePane } from "../types/CodePane.tsx";

/** With fewer samples than this, a field that is optional may well have been in every one. */
const FEW = 3;

export function InferPanel({ sourceId, toolId }: { sourceId: string; toolId: string }) {
  const [language, setLanguage] = useState<Language>("json");
  const isMcp = useDocument(sourceId)?.outline.kind === "mcp";
  const stamp = useRunStamp(sourceId, toolId);
  const { value, latest, error, pending } = useQuery(
    async () => contractWork.inferFrom(await repliesOf(sourceId, toolId), toolId, isMcp, language),
    [sourceId, toolId, isMcp, language, stamp],
  );
  const skipped = latest?.skipped
    ? `${plural(latest.skipped, "reply", "replies")} with an error or no JSON`
    : undefined;

  if (!latest && pending) return null;
  if (latest?.samples === 0) {
    return (
      <EmptyState icon={WandSparkles} title="No replies to learn from">
        Run this tool a few times with different arguments, and a schema that accepts every reply appears here.
        {skipped && ` So far there is only ${skipped}.`}
      </EmptyState>
    );
  }
  return (
    <CodePane
      name={toolId}
      languages={["json", "typescript", "zod"]}
      language={language}
      onLanguage={setLanguage}
      code={value?.code}
      error={error}
      pending={pending}
    >
      {latest && (
        <p aria-live="polite" className="border-b px-3 py-1.5 text-muted text-xs">
          <span className="font-medium text-ink">Inferred from {plural(latest.samples, "sample")}.</span>
          {skipped && ` Left out ${skipped}.`}
          {latest.samples < FEW && " More runs will show which fields are optional."}
          {latest.isWrapped && ` Clients need an object, so the tool must return { "${WRAPPER_KEY}": … }.`}
        </p>
      )}
    </CodePane>
  );
}
