import { type ReactNode, useState } from "react";
import { withCommas } from "../../core/text/phrases.ts";
import { navigate } from "../../state/view/selection.ts";
import { Button } from "../../ui/Button.tsx";

const AT_ONCE = 50;

/** A list that scrolls with the overview, and so grows on request. `children` gives each item's `li`. */
export function Rows<Item>({
  label,
  items,
  children,
}: {
  label: string;
  items: Item[];
  children(item: Item, index: number): ReactNode;
}) {
  const [most, setMost] = useState(AT_ONCE);
  return (
    <>
      <ul aria-label={label} className="divide-y">
        {items.slice(0, most).map(children)}
      </ul>
      {items.length > most && (
        <div className="flex items-center gap-2 border-t px-4 py-1.5 text-faint text-xs">
          <Button size="sm" onClick={() => setMost(most + AT_ONCE)}>
            Show more
          </Button>
          {withCommas(items.length - most)} left
        </div>
      )}
    </>
  );
}

export const Nothing = ({ children }: { children: ReactNode }) => (
  <p className="px-4 py-5 text-center text-muted">{children}</p>
);

export const ToolLink = ({ id }: { id: string }) => (
  <button
    type="button"
    className="link wrap-anywhere text-left font-mono text-xs"
    onClick={() => navigate({ tool: id })}
  >
    {id}
  </button>
);
