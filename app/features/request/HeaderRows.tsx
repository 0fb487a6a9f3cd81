import type { Bound } from "../../core/call/model.ts";
import { isSecretName, type Marks } from "../../core/secrets/classify.ts";
import { enterFor } from "../../state/runs/settings.ts";
import { PairRows } from "./PairRows.tsx";

/** The headers that the user adds to every call of one origin. */
export function HeaderRows({ origin, bound, marks }: { origin: string; bound: Bound; marks?: Marks }) {
  return (
    <PairRows
      title="Headers"
      noun="header"
      rows={bound.headers ?? []}
      isSecret={(name) => isSecretName(name, "header", marks)}
      onChange={(headers) => enterFor(origin, (before) => ({ ...before, headers }))}
    />
  );
}
