import { Check, Copy, X } from "lucide-react";
import { useEffect, useState } from "react";
import { messageOf } from "../core/problem.ts";
import { Button, IconButton } from "./Button.tsx";
import { writeClipboard } from "./clipboard.ts";

type CopyButtonProps = { label: string; text: string | (() => string | Promise<string>); showLabel?: boolean };

export function CopyButton({ label, text, showLabel }: CopyButtonProps) {
  const [result, setResult] = useState<{ failure?: string }>();
  useEffect(() => {
    if (!result) return;
    const timer = setTimeout(() => setResult(undefined), result.failure ? 6000 : 1500);
    return () => clearTimeout(timer);
  }, [result]);

  async function copy() {
    try {
      await writeClipboard(typeof text === "string" ? text : text());
      setResult({});
    } catch (error) {
      setResult({ failure: `Not copied: ${messageOf(error)}` });
    }
  }

  const icon = result ? (result.failure ? X : Check) : Copy;
  return (
    <>
      {showLabel ? (
        <Button variant="ghost" size="sm" icon={icon} onClick={copy}>
          {label}
        </Button>
      ) : (
        <IconButton icon={icon} label={label} onClick={copy} />
      )}
      <span aria-live="polite" className={result?.failure ? "text-danger text-xs" : "sr-only"}>
        {result && (result.failure ?? "Copied")}
      </span>
    </>
  );
}
