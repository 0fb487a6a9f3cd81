import { KeyRound } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../../ui/Button.tsx";
import { lazyPart } from "../../ui/lazyPart.tsx";
import type { SecretFieldsProps } from "./SecretFieldsDialog.tsx";

const SecretFieldsDialog = lazyPart(async () => (await import("./SecretFieldsDialog.tsx")).SecretFieldsDialog);

export function SecretFieldsButton(call: SecretFieldsProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={KeyRound} label="Secret fields" onClick={() => setOpen(true)} />
      {open && <SecretFieldsDialog {...call} onClose={() => setOpen(false)} />}
    </>
  );
}
