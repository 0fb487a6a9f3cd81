import { Lock } from "lucide-react";
import { useState } from "react";
import { own } from "../../core/json/value.ts";
import { useQuery } from "../../state/query.ts";
import { useMarks } from "../../state/runs/marks.ts";
import { fieldGroupsOf, markField } from "../../state/secret-fields.ts";
import { useTool } from "../../state/sources/tool.ts";
import { notifyError } from "../../state/view/notices.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { SearchInput } from "../../ui/inputs.tsx";
import { Segmented } from "../../ui/Segmented.tsx";

export type SecretFieldsProps = { sourceId: string; toolId: string; argumentsText: string };

const CHOICES = [
  { id: "auto", label: "Auto" },
  { id: "secret", label: "Secret" },
  { id: "plain", label: "Plain" },
] as const;

export function SecretFieldsDialog({
  sourceId,
  toolId,
  argumentsText,
  onClose,
}: SecretFieldsProps & { onClose(): void }) {
  const tool = useTool(sourceId, toolId);
  const marks = useMarks(sourceId);
  const { latest: groups, error } = useQuery(
    () => tool && fieldGroupsOf(sourceId, tool, argumentsText),
    [sourceId, tool, argumentsText, marks],
  );
  const [filter, setFilter] = useState("");
  const listed = new Set(groups?.flatMap(({ fields }) => fields.map(({ name }) => name)));
  const others = Object.keys(marks ?? {}).flatMap((name) => (listed.has(name) ? [] : { name, hidden: [] }));
  const all = groups && [...groups, ...(others.length > 0 ? [{ title: "Marked elsewhere", fields: others }] : [])];
  const matches = ({ name }: { name: string }) => name.toLowerCase().includes(filter.trim().toLowerCase());
  const shown = all
    ?.map(({ title, fields }) => ({ title, fields: fields.filter(matches) }))
    .filter(({ fields }) => fields.length > 0);

  return (
    <Dialog title="Secret fields" size="sm" onClose={onClose}>
      <p className="text-muted text-xs">
        A secret is masked in the history, saved calls and reports. Your choice holds for each field of that name in
        this source.
      </p>
      <SearchInput label="Filter the fields" value={filter} onChange={({ target }) => setFilter(target.value)} />
      {error && <p className="text-danger text-xs">{error}</p>}
      {shown?.length === 0 && (
        <p className="text-faint text-xs">
          {filter && "No field matches. "}Fill in a field or run the tool, and it is listed here.
        </p>
      )}
      {shown?.map(({ title, fields }) => (
        <section key={title} aria-label={title}>
          <h3 className="mb-1 font-medium text-xs">{title}</h3>
          <ul>
            {fields.map((field) => (
              <li key={field.name} className="flex h-8 items-center gap-2">
                <span title={field.name} className="min-w-0 flex-1 truncate font-mono text-xs">
                  {field.name}
                </span>
                {field.hidden.length > 0 && (
                  <span className="flex items-center gap-1 text-muted text-xs">
                    <Lock aria-hidden />
                    masked
                  </span>
                )}
                <Segmented
                  label={field.name}
                  options={CHOICES}
                  value={own(marks, field.name) ?? "auto"}
                  onChange={(choice) =>
                    markField(sourceId, field, choice === "auto" ? undefined : choice).catch(notifyError)
                  }
                />
              </li>
            ))}
          </ul>
        </section>
      ))}
    </Dialog>
  );
}
