import { hasProxy } from "../../state/proxy/proxy.ts";
import { showDialog } from "../../state/view/layout.ts";
import { Demos } from "./Demos.tsx";
import { PasteBox } from "./PasteBox.tsx";
import { TargetForm } from "./TargetForm.tsx";

export function WaysToOpen({ onOpened }: { onOpened?(): void }) {
  return (
    <>
      <PasteBox onOpened={onOpened} />
      <TargetForm onOpened={onOpened} />
      <Demos onOpened={onOpened} />
      {hasProxy && (
        <p className="text-muted text-xs">
          Servers set up in Claude, Cursor or VS Code?{" "}
          <button type="button" className="link cursor-pointer" onClick={() => showDialog("import")}>
            Import from a client
          </button>
        </p>
      )}
    </>
  );
}
