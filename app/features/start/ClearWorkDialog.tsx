import { closeSource } from "../../state/sources/open.ts";
import { useSources } from "../../state/sources/sources.ts";
import { clearStore } from "../../state/store/store.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { useAttempt } from "./useAttempt.ts";

async function clearWork(): Promise<void> {
  await Promise.all(useSources.getState().sources.map(({ id }) => closeSource(id)));
  await clearStore();
}

export function ClearWorkDialog({ onClose }: { onClose(): void }) {
  const { busy, problem, attempt } = useAttempt();
  const footer = (
    <>
      <Button data-autofocus onClick={onClose}>
        Keep it
      </Button>
      <Button variant="danger" disabled={busy} onClick={() => attempt(clearWork)}>
        Clear everything
      </Button>
    </>
  );
  return (
    <Dialog title="Clear stored work" size="sm" onClose={onClose} footer={footer}>
      <p>
        This closes every source, and deletes pasted text, drafts, history and settings for good. Your own files, such
        as <code className="font-mono text-xs">outshape.json</code>, are not touched.
      </p>
      {problem && <Notice tone="danger">{problem}</Notice>}
    </Dialog>
  );
}
