import { clsx } from "clsx";
import { type Basis, CLIENTS, clientName, type Portability } from "../../core/lint/portability/clients.ts";
import { navigate } from "../../state/view/selection.ts";
import { EFFECT_LOOKS } from "./effects.ts";
import type { Cell } from "./PortabilityTable.tsx";
import { showPlace } from "./showPlace.ts";

const BASES: Record<Basis, string> = {
  reproduced: "Reproduced with the SDK",
  documented: "From the vendor's documentation",
  source: "From the vendor's source",
  reported: "Reported by users, not confirmed",
};

/** The rules of one client that one tool trips. */
export function RuleList({
  sourceId,
  table: { tools, rules },
  cell: { row, client },
}: {
  sourceId: string;
  table: Portability;
  cell: Cell;
}) {
  const { id = "", hits = [] } = tools[row] ?? {};
  const tripped = hits.flatMap((hit) => {
    const rule = rules[hit.rule];
    const effect = rule?.effects[client];
    return rule && effect ? { hit, rule, look: EFFECT_LOOKS[effect] } : [];
  });
  return (
    <div aria-live="polite" className="wrap-anywhere space-y-2 px-3 py-2 text-xs/4.5">
      <p className="font-medium">
        <button
          type="button"
          className="link text-left font-mono"
          onClick={() => navigate({ source: sourceId, tool: id, tab: "input" })}
        >
          {id}
        </button>{" "}
        in {CLIENTS[client]}
      </p>
      {tripped.length === 0 && <p className="text-muted">It trips no known rule of this client.</p>}
      {tripped.map(({ hit, rule, look }) => (
        <div key={rule.id} className="flex gap-2">
          <look.icon aria-hidden className={clsx("mt-0.5", look.color)} />
          <div className="min-w-0">
            <p>
              <span className="font-medium">
                {look.label}
                {rule.versions?.[client] && `, in ${clientName(client, rule)}`}.
              </span>{" "}
              {hit.detail}
            </p>
            <p className="text-muted">{rule.text}</p>
            <button
              type="button"
              className="block cursor-pointer text-left font-mono text-2xs text-faint hover:underline"
              onClick={() => showPlace(sourceId, { toolId: id, schemaPointer: hit.at })}
            >
              {hit.at}
            </button>
            <a href={rule.link} target="_blank" rel="noreferrer" className="link">
              {BASES[rule.basis]}
            </a>
          </div>
        </div>
      ))}
    </div>
  );
}
