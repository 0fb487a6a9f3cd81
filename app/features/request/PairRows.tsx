import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Pair } from "../../core/call/model.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Input } from "../../ui/inputs.tsx";
import { SecretInput } from "./SecretInput.tsx";
import { Section } from "./Section.tsx";

type Props = {
  title: string;
  /** What one row is, in lower case. */
  noun: string;
  rows: Pair[];
  isSecret(name: string): boolean;
  onChange(rows: Pair[]): void;
  extra?(name: string): ReactNode;
};

/** Names and values: headers, or environment variables. */
export function PairRows({ title, noun, rows, isSecret, onChange, extra }: Props) {
  const [added, setAdded] = useState(-1);
  function add() {
    setAdded(rows.length);
    onChange([...rows, ["", ""]]);
  }
  return (
    <Section
      title={title}
      actions={
        <Button variant="ghost" size="sm" icon={Plus} onClick={add}>
          Add {noun}
        </Button>
      }
    >
      {rows.map(([name, value], at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row's name changes as it is typed, and may repeat
        <div key={at} className="flex items-center gap-1.5">
          <Input
            mono
            autoFocus={at === added}
            aria-label={`Name of ${noun} ${at + 1}`}
            placeholder="Name"
            className="w-1/3"
            value={name}
            onChange={(event) => onChange(rows.with(at, [event.target.value.trim(), value]))}
          />
          <SecretInput
            label={`Value of ${noun} ${at + 1}`}
            placeholder="Value"
            secret={isSecret(name)}
            value={value}
            onChange={(changed) => onChange(rows.with(at, [name, changed]))}
          />
          {extra?.(name)}
          <IconButton icon={X} label={`Remove ${noun} ${at + 1}`} onClick={() => onChange(rows.toSpliced(at, 1))} />
        </div>
      ))}
    </Section>
  );
}
