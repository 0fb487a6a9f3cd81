import { useState } from "react";
import { messageOf } from "../../core/problem.ts";
import { clearEdits } from "../../state/judge/edits.ts";
import { clearDrafts } from "../../state/runs/drafts.ts";
import { clearHistory } from "../../state/runs/history.ts";
import { clearSettings } from "../../state/runs/settings.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Checkbox } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/Notice.tsx";

const PARTS = [
  { label: "History: every run and its reply", clear: clearHistory },
  { label: "Drafts: the arguments of every tool", clear: clearDrafts },
  { label: "Pasted replies", clear: clearEdits },
  { label: "Request settings: servers, headers and credentials", clear: clearSettings },
];

export function ClearDialog({ onClose }: { onClose: () => void }) {
  const [chosen, setChosen] = useState(PARTS.slice(0, 1));
  const [error, setError] = useState<string>();
  const clear = () =>
    Promise.all(chosen.map((part) => part.clear())).then(onClose, (failure) => setError(messageOf(failure)));
  const footer = (
    <>
      <Button onClick={onClose}>Keep</Button>
      <Button variant="danger" disabled={chosen.length === 0} onClick={clear}>
        Clear
      </Button>
    </>
  );
  return (
    <Dialog title="Clear your work" size="sm" footer={footer} onClose={onClose}>
      <div className="flex flex-col">
        {PARTS.map((part) => (
          <Checkbox
            key={part.label}
            label={part.label}
            checked={chosen.includes(part)}
            onChange={({ target }) =>
              setChosen(target.checked ? [...chosen, part] : chosen.filter((each) => each !== part))
            }
          />
        ))}
      </div>
      <p className="text-muted text-xs">This cannot be undone. Open sources and saved calls stay.</p>
      {error && <Notice tone="danger">{error}</Notice>}
    </Dialog>
  );
}
