import { type FormEvent, type ReactNode, useId, useMemo, useState } from "react";
import { parseJson, stringifyJson } from "../../core/json/text.ts";
import { asObject, type JsonObject } from "../../core/json/value.ts";
import { defaultsOf, withTitledChoices } from "../../core/mcp/elicitation.ts";
import type { Answer, Question } from "../../core/mcp/model.ts";
import type { Finding } from "../../core/model.ts";
import { viewOfSchema } from "../../core/schema/standalone.ts";
import { checkAgainst } from "../../state/judge/judge.ts";
import { answerQuestion } from "../../state/live/live.ts";
import { useSource } from "../../state/sources/sources.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { SchemaForm } from "../form/SchemaForm.tsx";
import { useAttempt } from "../start/useAttempt.ts";
import { OutsideLink } from "./OutsideLink.tsx";
import { submitOnEnter } from "./submitOnEnter.ts";

type Asked<Mode> = { sourceId: string; question: Extract<Question, { mode: Mode }> & { id: string } };

export function ElicitationDialog({ sourceId, question }: Asked<Question["mode"]>) {
  if (question.mode === "form") return <FormQuestion sourceId={sourceId} question={question} />;
  return (
    <Frame sourceId={sourceId} question={question} acceptLabel="Continue" accept={async () => ({ action: "accept" })}>
      <OutsideLink url={question.url} label="Open the page" />
      <p className="text-muted text-xs">Check the host before you enter anything there. Continue when you are done.</p>
    </Frame>
  );
}

function FormQuestion({ sourceId, question }: Asked<"form">) {
  const schema = useMemo(() => asObject(parseJson(question.schemaText)), [question.schemaText]);
  const view = useMemo(() => viewOfSchema(withTitledChoices(schema)), [schema]);
  const [value, setValue] = useState(() => defaultsOf(schema));
  const [faults, setFaults] = useState<{ of: JsonObject; findings: Finding[] }>();
  const findings = faults?.of === value ? faults.findings : undefined;

  // A wrong answer may be just what the user wants to try on the server, so the second click sends it.
  async function accept(): Promise<Answer | undefined> {
    const contentText = stringifyJson(value);
    const verdict = findings ? undefined : await checkAgainst(question.schemaText, contentText);
    if (verdict?.outcome !== "invalid") return { action: "accept", contentText };
    setFaults({ of: value, findings: verdict.findings });
    return undefined;
  }

  return (
    <Frame sourceId={sourceId} question={question} acceptLabel={findings ? "Send anyway" : "Send"} accept={accept}>
      {findings && (
        <Notice tone="warning">This answer does not fit what the server asked for. {findings[0]?.message}</Notice>
      )}
      <SchemaForm view={view} value={value} onChange={setValue} findings={findings} />
    </Frame>
  );
}

type FrameProps = Asked<Question["mode"]> & {
  acceptLabel: string;
  accept(): Promise<Answer | undefined>;
  children: ReactNode;
};

function Frame({ sourceId, question, acceptLabel, accept, children }: FrameProps) {
  const name = useSource(sourceId)?.name ?? "The server";
  const { busy, problem, attempt } = useAttempt();
  const send = (get: () => Promise<Answer | undefined>) =>
    attempt(async () => {
      const answer = await get();
      if (answer) await answerQuestion(sourceId, question.id, answer);
    });
  const refuse = (action: Answer["action"]) => () => send(async () => ({ action }));
  const formId = useId();
  function submit(event: FormEvent) {
    event.preventDefault();
    void send(accept);
  }
  const footer = (
    <>
      <Button onClick={refuse("decline")}>Decline</Button>
      <Button type="submit" form={formId} variant="primary" aria-busy={busy}>
        {acceptLabel}
      </Button>
    </>
  );
  return (
    <Dialog title={`${name} asks`} onClose={refuse("cancel")} footer={footer}>
      <p className="wrap-anywhere whitespace-pre-line">{question.message.slice(0, 10_000)}</p>
      {problem && <Notice tone="danger">{problem}</Notice>}
      <form id={formId} noValidate onSubmit={submit} onKeyDown={submitOnEnter} className="flex flex-col gap-3">
        {children}
      </form>
    </Dialog>
  );
}
