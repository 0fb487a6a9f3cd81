import { FileDiff, ListFilter } from "lucide-react";
import { useState } from "react";
import { essentialType } from "../../core/reply/head.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button, IconButton } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { lazyPart } from "../../ui/lazyPart.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { ContentBlocks } from "./ContentBlocks.tsx";
import { ExactText } from "./ExactText.tsx";
import { Headers, Stderr } from "./HeadDetails.tsx";
import { isBinary, Media } from "./Media.tsx";
import { ReplyTree } from "./ReplyTree.tsx";
import type { Chosen } from "./useFocus.ts";
import type { Judged } from "./useJudged.ts";

const SchemaChangeDialog = lazyPart(async () => (await import("../fit/SchemaChangeDialog.tsx")).SchemaChangeDialog);

type View = "preview" | "tree" | "content" | "text" | "headers" | "stderr";

/** The first is the one shown until the user chooses. */
function viewsOf({ reply: { head, body }, summary: { shows, blocks } }: Judged) {
  const count = (amount: number) => <Badge>{amount}</Badge>;
  const tree = { id: "tree", label: "Tree" } as const;
  const text = { id: "text", label: head.kind === "mtp" ? "Stdout" : "Text" } as const;
  return [
    ...(body.size > 0 && isBinary(essentialType(head)) ? [{ id: "preview", label: "Preview" } as const] : []),
    ...(shows === "text" ? [text, tree] : [tree, text]),
    ...(blocks > 0 ? [{ id: "content", label: "Content", badge: count(blocks) } as const] : []),
    ...(head.kind === "http" ? [{ id: "headers", label: "Headers", badge: count(head.headers.length) } as const] : []),
    ...(head.kind === "mtp"
      ? [
          {
            id: "stderr",
            label: "Stderr",
            badge: head.stderr && count(head.stderr.trimEnd().split("\n").length),
          } as const,
        ]
      : []),
  ];
}

type ReplyViewsProps = { judged: Judged; focus?: Chosen; onValue: (pointer: string) => void };

export function ReplyViews({ judged, focus, onValue }: ReplyViewsProps) {
  const { reply, summary } = judged;
  const { head, body } = reply;
  const [chosen, setChosen] = useState<View>();
  const [wantsFaultsOnly, setFaultsOnly] = useState(false);
  const [isChanging, setChanging] = useState(false);

  // A place can be shown only in the tree or the text.
  const [lastFocus, setLastFocus] = useState(focus);
  if (focus !== lastFocus) {
    setLastFocus(focus);
    if (focus?.by === "finding" && chosen !== "text") setChosen(undefined);
    const isFault = summary.verdict.findings[focus?.step?.finding ?? -1]?.severity.match(/error|warning/);
    if ((focus?.by === "finding" || focus?.by === "schema") && !isFault) setFaultsOnly(false);
  }

  const views = viewsOf(judged);
  const view = (views.find(({ id }) => id === chosen) ?? views[0])?.id ?? "tree";
  const hasFaults = summary.verdict.findings.some(
    ({ severity, dataPointers }) => severity !== "info" && dataPointers?.length,
  );
  const faultsOnly = wantsFaultsOnly && hasFaults;
  const actions = (
    <>
      {summary.changeable && (
        <Button
          variant="ghost"
          size="sm"
          icon={FileDiff}
          title="Show a change to the schema that accepts this reply"
          onClick={() => setChanging(true)}
        >
          <span className="@max-md:sr-only">Change schema</span>
        </Button>
      )}
      {view === "tree" && hasFaults && (
        <IconButton
          icon={ListFilter}
          label="Faults only"
          aria-pressed={faultsOnly}
          onClick={() => setFaultsOnly(!faultsOnly)}
          className="-mr-1.5"
        />
      )}
    </>
  );
  const isEmpty = body.size === 0 && (view === "tree" || view === "text");

  return (
    <>
      <Tabs<View>
        className="min-h-27!"
        label="Views of the reply"
        tabs={views}
        value={view}
        onChange={setChosen}
        actions={actions}
      >
        {isEmpty && <EmptyState title={head.kind === "mtp" ? "Nothing on stdout" : "The body is empty"} />}
        {view === "tree" && summary.shows === "message" && summary.blocks > 0 && !hasFaults && (
          <ContentBlocks judged={judged} className="max-h-[60%] shrink-0 border-b" />
        )}
        {view === "tree" && !isEmpty && (
          <ReplyTree judged={judged} faultsOnly={faultsOnly} focus={focus} onValue={onValue} />
        )}
        {view === "text" && !isEmpty && <ExactText judged={judged} focus={focus} />}
        {view === "content" && <ContentBlocks judged={judged} className="flex-1" />}
        {view === "preview" && (
          <div className="min-h-0 flex-1 overflow-auto p-3">
            <Media data={body} mediaType={essentialType(head)} name="reply" />
          </div>
        )}
        {view === "headers" && head.kind === "http" && <Headers headers={head.headers} />}
        {view === "stderr" && head.kind === "mtp" && <Stderr text={head.stderr} />}
      </Tabs>
      {isChanging && <SchemaChangeDialog reply={reply} onClose={() => setChanging(false)} />}
    </>
  );
}
