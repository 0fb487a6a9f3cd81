import type { Shell } from "../../core/call/shell.ts";

/** The shell that a copied command is likely to be pasted into. */
export const USER_SHELL: Shell = navigator.userAgent.includes("Windows") ? "powershell" : "posix";

const MOST_SHOWN = 4000;

export function CommandText({ text, error }: { text?: string; error?: string }) {
  if (text === undefined) return <p className="text-muted text-xs">{error}</p>;
  return <pre className="code-block">{text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text}</pre>;
}
