import { useMemo } from "react";
import { useLink } from "../../state/view/link.ts";
import { refine, useSelection } from "../../state/view/selection.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { ReferencesTab, SourceTab, TypesTab } from "./lazy-tabs.ts";
import { SchemaTree } from "./SchemaTree.tsx";
import { SubjectHeader } from "./SubjectHeader.tsx";
import { TreeToolbar } from "./TreeToolbar.tsx";
import { useDetails } from "./useDetails.ts";
import { replyTo, useValueReveals } from "./useReplyLink.ts";

const TABS = [
  { id: "schema", label: "Schema" },
  { id: "references", label: "Used by" },
  { id: "types", label: "Types" },
  { id: "source", label: "Source" },
] as const;

export function NamedSchemaView({ sourceId, name }: { sourceId: string; name: string }) {
  const subject = useMemo(() => ({ sourceId, selector: { name } }), [sourceId, name]);
  const tab = useSelection((selection) => TABS.find(({ id }) => id === selection.tab)?.id ?? "schema");
  const root = useDetails(subject, "");
  const reply = useLink((link) => replyTo(link.reply, sourceId, { name }));
  useValueReveals(reply, subject);

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <SubjectHeader
        subject={subject}
        description={root?.description}
        badges={root?.flags.includes("deprecated") && <Badge tone="warning">deprecated</Badge>}
      />
      <Tabs label="Views of the schema" tabs={TABS} value={tab} onChange={(id) => refine({ tab: id })}>
        {tab === "schema" && <TreeToolbar subject={subject} />}
        {tab === "schema" && <SchemaTree label="Schema" subject={subject} reply={reply} />}
        {tab === "references" && <ReferencesTab sourceId={sourceId} target={subject.selector} />}
        {tab === "types" && <TypesTab {...subject} />}
        {tab === "source" && <SourceTab subject={subject} />}
      </Tabs>
    </div>
  );
}
