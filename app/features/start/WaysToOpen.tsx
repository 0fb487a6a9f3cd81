import { useRef } from "react";
import { hasProxy } from "../../state/proxy/proxy.ts";
import { showDialog } from "../../state/view/layout.ts";
import { Demos } from "./Demos.tsx";
import { PasteBox } from "./PasteBox.tsx";
import { TargetForm, type TargetFormHandle } from "./TargetForm.tsx";

export function WaysToOpen({ onOpened }: { onOpened?(): void }) {
  const form = useRef<TargetFormHandle>(null);
  return (
    <>
      <PasteBox onOpened={onOpened} onTarget={(target) => form.current?.take(target)} />
      <TargetForm ref={form} onOpened={onOpened} />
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
