import { useEffect, useState } from "react";
import { notifyError } from "../../state/view/notices.ts";
import { lazyPart } from "../../ui/lazyPart.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import { droppedFiles, openDropped } from "./dropped.ts";
import { useChoice } from "./useChoice.ts";

const ChooseFileDialog = lazyPart(async () => (await import("./ChooseFileDialog.tsx")).ChooseFileDialog);

/** A file field, and whatever has handled the event itself, keeps its own drops. */
const isOurs = ({ dataTransfer, defaultPrevented, target }: DragEvent) =>
  dataTransfer?.types.includes("Files") &&
  !defaultPrevented &&
  !(target instanceof HTMLInputElement && target.type === "file");

/** Makes the whole window a place to drop files and folders. */
export function DropTarget() {
  const [hovering, setHovering] = useState(false);
  const [reading, setReading] = useState(false);
  const choice = useChoice((state) => state.choice);

  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", listener: (event: DragEvent) => void) =>
      addEventListener(type, listener, { signal: listening.signal });
    on("dragover", (event) => {
      const ours = Boolean(isOurs(event));
      if (ours) event.preventDefault();
      setHovering(ours);
    });
    on("dragleave", (event) => event.relatedTarget || setHovering(false));
    on("drop", (event) => {
      setHovering(false);
      if (!isOurs(event) || !event.dataTransfer) return;
      event.preventDefault();
      setReading(true);
      droppedFiles(event.dataTransfer)
        .then(openDropped)
        .catch(notifyError)
        .finally(() => setReading(false));
    });
    return () => listening.abort();
  }, []);

  return (
    <>
      {hovering && (
        <div className="pointer-events-none fixed inset-2 z-50 flex rounded-xl border-2 border-accent border-dashed bg-surface/85">
          <p className="m-auto font-medium text-accent text-lg">Drop files or a folder to open them</p>
        </div>
      )}
      {reading && (
        <p className="fixed top-12 left-1/2 z-50 flex -translate-x-1/2 items-center gap-2 rounded-md border bg-raised px-3 py-1.5 shadow-lg">
          <Spinner /> Reading the dropped files
        </p>
      )}
      {choice && <ChooseFileDialog {...choice} />}
    </>
  );
}
