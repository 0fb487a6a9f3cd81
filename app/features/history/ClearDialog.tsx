import { useState } from "react";
import { messageOf } from "../../core/problem.ts";
import { listOf } from "../../core/text/phrases.ts";
import { clearEdits } from "../../state/judge/edits.ts";
import { clearDrafts } from "../../state/runs/drafts.ts";
import { clearHistory } from "../../state/runs/history.ts";
import { clearSettings } from "../../state/runs/settings.ts";
import { notify, notifyError } from "../../state/view/notices.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Checkbox } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/Notice.tsx";

const PARTS = [
  { name: "History", what: "every run and its reply", clear: clearHistory },
  { name: "Drafts", what: "the arguments of every tool", clear: clearDrafts },
  { name: "Pasted replies", what: "those of every tool and schema", clear: clearEdits },
  { name: "Request settings", what: "servers, headers and secrets", clear: clearSettings },
];

export function ClearDialog({ onClose }: { onClose: () => void }) {
  const [chosen, setChosen] = useState(PARTS.slice(0, 1));
  const [error, setError] = useState<string>();
  async function clear() {
    const taken = await Promise.all(chosen.map((part) => part.clear()));
    const run = () => Promise.all(taken.map((putBack) => putBack())).catch(notifyError);
    const names = chosen.map(({ name }) => name.toLowerCase());
    notify(`Cleared the ${listOf(names, "and")}.`, "info", { label: "Undo", run });
    onClose();
  }
  const footer = (
    <>
      <Button onClick={onClose}>Keep</Button>
      <Button
        variant="danger"
        disabled={chosen.length === 0}
        onClick={() => clear().catch((failure) => setError(messageOf(failure)))}
      >
        Clear
      </Button>
    </>
  );
  return (
    <Dialog title="Clear your work" size="sm" footer={footer} onClose={onClose}>
      <div className="flex flex-col">
        {PARTS.map((part) => (
          <Checkbox
            key={part.name}
            label={`${part.name}: ${part.what}`}
            checked={chosen.includes(part)}
            onChange={({ target }) =>
              setChosen(target.checked ? [...chosen, part] : chosen.filter((each) => each !== part))
            }
          />
        ))}
      </div>
      <p className="text-muted text-xs">Open sources and saved calls stay.</p>
      {error && <Notice tone="danger">{error}</Notice>}
    </Dialog>
  );
}
