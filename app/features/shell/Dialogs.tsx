import type { ComponentType } from "react";
import { type DialogId, showDialog, useLayout } from "../../state/view/layout.ts";
import { notify } from "../../state/view/notices.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import { lazyPart } from "../../ui/lazyPart.tsx";
import { SearchDialog } from "./parts.ts";

const DIALOGS: Record<DialogId, ComponentType<{ onClose: () => void }>> = {
  search: SearchDialog,
  "add-source": lazyPart(async () => (await import("../start/AddSourceDialog.tsx")).AddSourceDialog),
  compare: lazyPart(async () => (await import("../compare/CompareDialog.tsx")).CompareDialog),
  fit: lazyPart(async () => (await import("../fit/FitDialog.tsx")).FitDialog),
  import: lazyPart(async () => (await import("../live/ImportServers.tsx")).ImportServers),
  clear: lazyPart(async () => (await import("../start/ClearWorkDialog.tsx")).ClearWorkDialog),
  shortcuts: lazyPart(async () => (await import("./ShortcutsDialog.tsx")).ShortcutsDialog),
};

export function Dialogs() {
  const id = useLayout((layout) => layout.dialog);
  if (!id) return null;
  const Shown = DIALOGS[id];
  // A dialog may open another before it closes itself.
  const close = () => useLayout.getState().dialog === id && showDialog(undefined);
  return (
    <Boundary
      resetKey={id}
      onFailure={(message) => {
        close();
        notify(`The dialog could not be shown: ${message}`, "danger");
      }}
    >
      <Shown onClose={close} />
    </Boundary>
  );
}
