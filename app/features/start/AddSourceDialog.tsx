import { Dialog } from "../../ui/Dialog.tsx";
import { WaysToOpen } from "./WaysToOpen.tsx";

export function AddSourceDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Add a source" onClose={onClose}>
      <WaysToOpen onOpened={onClose} />
    </Dialog>
  );
}
