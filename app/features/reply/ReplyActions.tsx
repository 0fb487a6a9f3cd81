import { Bug, Copy, Download, History } from "lucide-react";
import { essentialType } from "../../core/reply/head.ts";
import { setFormats, useJudging } from "../../state/judge/options.ts";
import { maskArguments } from "../../state/runs/calls.ts";
import { addPastedRun } from "../../state/runs/lifecycle.ts";
import { marksOf, secretValues } from "../../state/secrets.ts";
import { useDocuments } from "../../state/sources/documents.ts";
import { notify, notifyError } from "../../state/view/notices.ts";
import { IconButton } from "../../ui/Button.tsx";
import { download } from "../../ui/download.ts";
import { Menu, type MenuItem } from "../../ui/Menu.tsx";
import { copyText } from "../shell/copy-text.ts";
import { fileNameFor } from "./Media.tsx";
import type { Judged } from "./useJudged.ts";

type ReplyActionsProps = { judged?: Judged; argumentsText?: string; canKeep: boolean };

export function ReplyActions({ judged, argumentsText, canKeep }: ReplyActionsProps) {
  const formats = useJudging((judging) => judging.formats);
  const formatSwitch: MenuItem = {
    label: "Assert formats",
    checked: formats === "assert",
    onSelect: () => setFormats(formats === "assert" ? "ignore" : "assert"),
  };
  return (
    <>
      {judged && (
        <IconButton
          icon={Bug}
          label="Copy as a bug report"
          onClick={() => copyText("the bug report", reportOf(judged, argumentsText))}
        />
      )}
      <Menu
        label="Reply options"
        items={judged ? [...itemsFor(judged, canKeep), "separator", formatSwitch] : [formatSwitch]}
      />
    </>
  );
}

function itemsFor({ reply: { sourceId, target, head, body }, summary }: Judged, canKeep: boolean): MenuItem[] {
  const disabled = body.size === 0;
  const fileName = fileNameFor(
    "reply",
    essentialType(head) ?? (summary.shows === "text" ? "text/plain" : "application/json"),
  );
  const items: MenuItem[] = [
    { label: "Copy the exact text", icon: Copy, disabled, onSelect: () => copyText("the reply", body.text()) },
    { label: "Download", icon: Download, disabled, onSelect: () => download(fileName, body) },
  ];
  if (!canKeep || !("tool" in target)) return items;
  const keep = () =>
    addPastedRun({ sourceId, toolId: target.tool, head, body }).then(
      () => notify("Kept in the history.", "success"),
      notifyError,
    );
  return [...items, { label: "Keep in the history", icon: History, onSelect: keep }];
}

async function reportOf(
  { ask, reply: { sourceId, target } }: Judged,
  argumentsText: string | undefined,
): Promise<string> {
  const outline = useDocuments.getState().documents.get(sourceId)?.outline;
  const isTool = "tool" in target;
  return ask.report({
    source: outline ? `${[outline.title, outline.version].filter(Boolean).join(" ")} (${outline.format})` : "",
    subject: isTool ? target.tool : target.name,
    argumentsText: isTool && argumentsText ? await maskArguments(sourceId, target.tool, argumentsText) : undefined,
    secrets: secretValues(),
    marks: marksOf(sourceId),
  });
}
