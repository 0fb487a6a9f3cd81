import { RotateCcw } from "lucide-react";
import type { CallSettings, MtpRequest } from "../../core/call/model.ts";
import { shellCommand } from "../../core/call/shell.ts";
import type { MtpAuth, MtpTool } from "../../core/model.ts";
import { bindingOf } from "../../core/secrets/bound.ts";
import type { Program } from "../../core/wire/origin.ts";
import { chooseForSource, chooseForTool, enterFor, originOf } from "../../state/runs/settings.ts";
import { useBound } from "../../state/secrets.ts";
import { Button } from "../../ui/Button.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { Input } from "../../ui/inputs.tsx";
import { CommandText, USER_SHELL } from "./CommandText.tsx";
import { SecretSwitch, useIsSecret } from "./OriginVariables.tsx";
import { PairRows } from "./PairRows.tsx";
import { Row } from "./Row.tsx";
import { SecretInput } from "./SecretInput.tsx";
import { Section } from "./Section.tsx";
import { WordsField } from "./WordsField.tsx";

type Props = {
  sourceId: string;
  tool: MtpTool;
  auth?: MtpAuth;
  settings: CallSettings;
  shown?: MtpRequest;
  error?: string;
};

export function MtpSettings(props: Props) {
  const { sourceId, settings } = props;
  return (
    <>
      {originOf(sourceId)?.kind !== "mtp" && <ProgramPicker sourceId={sourceId} program={settings.program} />}
      {settings.program && <Argv {...props} program={settings.program} />}
      {settings.program && <Environment {...props} program={settings.program} />}
    </>
  );
}

function ProgramPicker({ sourceId, program }: { sourceId: string; program?: Program }) {
  const name = ([command, ...args]: string[]) =>
    chooseForSource(sourceId, { program: command ? { command, args, cwd: program?.cwd } : undefined });
  return (
    <Section title="Program" note="the one that printed this description">
      <WordsField
        label="Program"
        placeholder="./notes, or python notes.py"
        words={program ? [program.command, ...program.args] : []}
        onChange={name}
      />
      {program && (
        <Row label="Working folder">
          <Input
            mono
            aria-label="Working folder"
            placeholder="Where Outshape was started"
            value={program.cwd ?? ""}
            onChange={({ target }) =>
              chooseForSource(sourceId, { program: { ...program, cwd: target.value || undefined } })
            }
          />
        </Row>
      )}
    </Section>
  );
}

function Argv({ sourceId, tool, settings, shown, error, program }: Props & { program: Program }) {
  const setArgv = (argv?: string[]) => chooseForTool(sourceId, tool.id, { argv });
  const words = settings.argv ?? shown?.program.args.slice(program.args.length);
  const actions = (
    <>
      {settings.argv && (
        <Button variant="ghost" size="sm" icon={RotateCcw} onClick={() => setArgv(undefined)}>
          Follow the arguments
        </Button>
      )}
      {shown && <CopyButton label="Copy the command" text={() => shellCommand(shown.program, USER_SHELL)} />}
    </>
  );
  return (
    <Section title="Argv" note={settings.argv ? "edited" : "follows the arguments until you edit it"} actions={actions}>
      <WordsField label="Argv" words={words ?? []} placeholder="No words follow the program" onChange={setArgv} />
      <CommandText text={shown && shellCommand(shown.program, USER_SHELL)} error={error} />
    </Section>
  );
}

function Environment({ auth, program }: Props & { program: Program }) {
  const binding = bindingOf(program);
  const bound = useBound(binding);
  const isSecret = useIsSecret();
  const instructions = auth?.providers.find((provider) => provider.instructions)?.instructions;
  return (
    <>
      {auth?.envVar && (
        <Section title="Token" note={`sent in ${auth.envVar}, kept in memory`}>
          <SecretInput
            label="Token"
            value={bound.token ?? ""}
            onChange={(token) => enterFor(binding, (before) => ({ ...before, token }))}
          />
          {instructions && <p className="wrap-anywhere text-faint text-xs">{instructions}</p>}
        </Section>
      )}
      <PairRows
        title="Environment"
        noun="variable"
        rows={bound.env ?? []}
        isSecret={isSecret}
        onChange={(env) => enterFor(binding, (before) => ({ ...before, env }))}
        extra={(name) => <SecretSwitch name={name} />}
      />
    </>
  );
}
