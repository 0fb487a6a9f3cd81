import { Button } from "../../ui/Button.tsx";
import { Spinner } from "../../ui/Spinner.tsx";

export function Working({ onCancel, children }: { onCancel: () => void; children: string }) {
  return (
    <div className="m-auto flex items-center gap-2 text-muted">
      <Spinner />
      {children}
      <Button size="sm" onClick={onCancel}>
        Cancel
      </Button>
    </div>
  );
}
