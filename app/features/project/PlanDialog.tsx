import { useState } from "react";
import { own } from "../../core/json/value.ts";
import type { Plan, ProjectRun } from "../../core/project/report.ts";
import type { Values } from "../../core/project/variables.ts";
import { useProject } from "../../state/project/project.ts";
import { enterValues, planRun, testOptions } from "../../state/project/saved-calls.ts";
import { useQuery } from "../../state/query.ts";
import { Checkbox, Field, Input } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import { SecretInput } from "../request/SecretInput.tsx";
import { Section } from "../request/Section.tsx";
import { FormDialog } from "./FormDialog.tsx";

/** What the user is asked to agree to. */
export type Intent = {
  title: string;
  action: string;
  only?: string[];
  isRun?: boolean;
  go(run: ProjectRun, plan: Plan): Promise<void>;
};

/** Shows all that saved calls would start, reach and read, before any of it happens. */
export function PlanDialog({ intent, onClose }: { intent: Intent; onClose(): void }) {
  const { value, error } = useQuery(() => planRun(intent.only), [intent]);
  const known = useProject((project) => project.values);
  const [entered, setEntered] = useState<Values>({});
  const [options, setOptions] = useState(() => testOptions.read() ?? {});

  async function go() {
    enterValues(Object.fromEntries(Object.entries(entered).filter(([, text]) => text !== "")));
    testOptions.write(options);
    if (value) await intent.go({ ...value.run, ...options }, value.plan);
  }
  const sourceOf = ({ name, isSet }: Plan["variables"][number]) =>
    Object.hasOwn(known, name) ? "As entered in this tab" : isSet ? "From Outshape's environment" : "Not set";
  return (
    <FormDialog title={intent.title} action={intent.action} size="md" disabled={!value} onSubmit={go} onClose={onClose}>
      {error && <Notice tone="danger">{error}</Notice>}
      {!value && !error && <Spinner label="Reading the project file" />}
      <Lines title="Earlier calls, whose values it uses" lines={value?.plan.earlier} />
      <Lines title="Commands" lines={value?.plan.commands} />
      <Lines title="Hosts" lines={value?.plan.hosts} />
      <Lines title="Files" lines={value?.plan.files} />
      {value && value.plan.variables.length > 0 && (
        <Section title="Variables" note="what you type here is kept in memory">
          <div className="grid grid-cols-2 items-center gap-x-3 gap-y-1.5">
            {value.plan.variables.map((variable) => (
              <div key={variable.name} className="contents">
                <span aria-hidden className="wrap-anywhere font-mono text-xs">
                  {variable.name}
                </span>
                <SecretInput
                  label={variable.name}
                  placeholder={sourceOf(variable)}
                  value={own(entered, variable.name) ?? ""}
                  onChange={(text) => setEntered({ ...entered, [variable.name]: text })}
                />
              </div>
            ))}
          </div>
        </Section>
      )}
      {value && intent.isRun && (
        <>
          <Checkbox
            className="text-xs"
            label="Strict: also fail on undeclared fields, and on replies with no schema"
            checked={options.strict ?? false}
            onChange={({ target }) => setOptions({ ...options, strict: target.checked })}
          />
          <Field
            label="Baseline"
            hint="Faults that this file lists pass. Its path starts at the project file's folder."
          >
            <Input
              mono
              placeholder="None"
              value={options.baseline ?? ""}
              onChange={({ target }) => setOptions({ ...options, baseline: target.value })}
            />
          </Field>
        </>
      )}
    </FormDialog>
  );
}

function Lines({ title, lines = [] }: { title: string; lines?: string[] }) {
  if (lines.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="code-block space-y-1">
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </Section>
  );
}
