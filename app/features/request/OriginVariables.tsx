import { Lock, LockOpen } from "lucide-react";
import type { Program } from "../../core/wire/origin.ts";
import { markPlain } from "../../state/runs/settings.ts";
import { useSecrets } from "../../state/secrets.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Section } from "./Section.tsx";

export const useIsSecret = (): ((name: string) => boolean) => {
  const plain = useSecrets(({ plainVariables }) => plainVariables);
  return (name) => !plain.includes(name);
};

export function SecretSwitch({ name }: { name: string }) {
  const isSecret = useIsSecret()(name);
  return (
    <IconButton
      icon={isSecret ? Lock : LockOpen}
      label={`Mark ${name || "it"} as ${isSecret ? "no secret" : "a secret"}`}
      disabled={name === ""}
      onClick={() => markPlain(name, isSecret)}
    />
  );
}

/** The variables that a live source was started with. */
export function OriginVariables({ program: { env = {} } }: { program: Program }) {
  const isSecret = useIsSecret();
  if (Object.keys(env).length === 0) return null;
  return (
    <Section title="Started with" note="secret values are masked in all that is kept">
      {Object.entries(env).map(([name, value]) => (
        <div key={name} className="flex items-center gap-1.5 font-mono text-xs">
          <span className="w-1/3 truncate">{name}</span>
          <span className="min-w-0 flex-1 truncate text-muted">{isSecret(name) ? "••••••••" : value}</span>
          <SecretSwitch name={name} />
        </div>
      ))}
    </Section>
  );
}
