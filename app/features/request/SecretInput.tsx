import { Eye, EyeOff } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../../ui/Button.tsx";
import { Input } from "../../ui/inputs.tsx";

type Props = { label: string; value: string; secret?: boolean; placeholder?: string; onChange(value: string): void };

export function SecretInput({ label, value, secret = true, placeholder, onChange }: Props) {
  const [revealed, setRevealed] = useState(false);
  return (
    <span className="relative flex min-w-0 flex-1 items-center">
      <Input
        mono
        aria-label={label}
        type={secret && !revealed ? "password" : "text"}
        // Keeps the browser from filling in a password that it holds for this origin.
        autoComplete={secret ? "new-password" : "off"}
        className={secret ? "w-full pr-7" : "w-full"}
        value={value}
        placeholder={placeholder}
        onChange={(event) => onChange(event.target.value)}
      />
      {secret && (
        <IconButton
          icon={revealed ? EyeOff : Eye}
          label={revealed ? "Hide the value" : "Show the value"}
          className="absolute right-0.5"
          onClick={() => setRevealed(!revealed)}
        />
      )}
    </span>
  );
}
