import { type FormEvent, useState } from "react";
import { own } from "../../core/json/value.ts";
import type { Blank, ImportableServer } from "../../core/mcp/client-config.ts";
import { withoutSecrets } from "../../core/wire/origin-secrets.ts";
import { startImported } from "../../state/live/import.ts";
import { Button } from "../../ui/Button.tsx";
import { Field, Input, Select } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { targetOf } from "../start/form-fields.ts";
import { useAttempt } from "../start/useAttempt.ts";

type Usable = Exclude<ImportableServer, { problem: string }>;

export function ImportRow({ server, onStarted }: { server: ImportableServer; onStarted: () => void }) {
  return (
    <li className="px-3 py-2 text-xs">
      {"problem" in server ? (
        <p className="wrap-anywhere text-muted">
          <span className="mb-0.5 block font-medium text-ink text-sm">{server.name}</span>
          {server.problem}
        </p>
      ) : (
        <UsableServer server={server} onStarted={onStarted} />
      )}
    </li>
  );
}

function UsableServer({ server, onStarted }: { server: Usable; onStarted: () => void }) {
  const { name, written, origin, blanks } = server;
  const [values, setValues] = useState(() =>
    Object.fromEntries(blanks.map((blank) => [blank.placeholder, blank.default ?? blank.options?.[0]?.value ?? ""])),
  );
  const { busy, problem, attempt } = useAttempt();
  const verb = origin.kind === "mcp-http" ? "Connect" : "Start";

  function start(event: FormEvent) {
    event.preventDefault();
    void attempt(() => startImported(server, values).then(onStarted));
  }

  return (
    <form aria-label={name} onSubmit={start} className="flex flex-col gap-2">
      <div className="flex items-start gap-3">
        <div className="wrap-anywhere flex min-w-0 flex-1 flex-col gap-0.5">
          <span className="font-medium text-sm">{name}</span>
          <code className="font-mono">{targetOf(withoutSecrets(written))}</code>
          <span className="text-muted empty:hidden">{detailsOf(server)}</span>
        </div>
        <Button type="submit" size="sm" disabled={busy} aria-label={`${verb} ${name}`}>
          {verb}
        </Button>
      </div>
      {blanks.map((blank) => (
        <BlankField
          key={blank.placeholder}
          blank={blank}
          value={own(values, blank.placeholder)}
          onChange={({ target }) => setValues({ ...values, [blank.placeholder]: target.value })}
        />
      ))}
      {problem && <Notice tone="danger">{problem}</Notice>}
    </form>
  );
}

type BlankProps = { blank: Blank; value?: string; onChange(event: { target: { value: string } }): void };

function BlankField({ blank: { placeholder, label, secret, options = [] }, ...control }: BlankProps) {
  return (
    <Field label={label}>
      {options.length > 0 ? (
        <Select {...control}>
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </Select>
      ) : (
        <Input mono type={secret ? "password" : "text"} placeholder={placeholder} {...control} />
      )}
    </Field>
  );
}

/** All that the click hands over besides the command: a config can name any variable of the user's. */
function detailsOf({ origin, variables }: Usable): string {
  const names = (values: object = {}) => Object.keys(values).join(", ");
  const given = names(origin.kind === "mcp-http" ? origin.headers : origin.program.env);
  return [
    origin.kind === "mcp-stdio" && `In ${origin.program.cwd}.`,
    given && `${origin.kind === "mcp-http" ? "Sends" : "Sets"} ${given}.`,
    names(variables) && `Takes ${names(variables)} from your environment.`,
  ]
    .filter(Boolean)
    .join(" ");
}
