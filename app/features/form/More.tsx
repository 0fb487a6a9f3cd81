import { ChevronsDown } from "lucide-react";
import { startTransition } from "react";
import { plural } from "../../core/text/phrases.ts";
import { Button } from "../../ui/Button.tsx";

/** How many rows are drawn at a time. */
export const PAGE = 25;

export function More({ hidden, noun, onMore }: { hidden: number; noun: string; onMore: () => void }) {
  if (hidden <= 0) return null;
  return (
    <Button variant="ghost" size="sm" icon={ChevronsDown} onClick={() => startTransition(onMore)}>
      {plural(hidden, `more ${noun}`)}
    </Button>
  );
}
