import { clsx } from "clsx";
import { TOOL_OUTCOMES, type ToolOutcome } from "../../core/report/model.ts";
import { navigate } from "../../state/view/selection.ts";
import { LOOKS } from "./looks.ts";

/** With no outcome, a tool still waits for its turn. */
export type MappedTool = { id: string; outcome?: ToolOutcome };

const MOST_SQUARES = 480;

/** Every called tool at a glance: a square for each, or one bar where they are too many. The lists say the same in words. */
export function ToolMap({ tools }: { tools: MappedTool[] }) {
  const called = tools.filter(({ outcome }) => outcome !== "skipped");
  if (called.length > MOST_SQUARES) {
    const share = (outcome?: ToolOutcome) => called.filter((tool) => tool.outcome === outcome).length;
    return (
      <div aria-hidden className="flex h-3.5 gap-0.5">
        {[...TOOL_OUTCOMES, undefined].map((outcome) => {
          const count = share(outcome);
          const fill = outcome ? LOOKS[outcome].fill : "bg-hover";
          return (
            count > 0 && (
              <span key={outcome ?? ""} className={clsx("min-w-1 rounded-xs", fill)} style={{ flexGrow: count }} />
            )
          );
        })}
      </div>
    );
  }
  return (
    <div aria-hidden className="flex flex-wrap gap-0.75">
      {called.map(({ id, outcome }) => (
        <button
          key={id}
          type="button"
          tabIndex={-1}
          title={`${id}: ${outcome ?? "waiting"}`}
          onClick={() => navigate({ tool: id })}
          className={clsx(
            "cursor-pointer rounded-xs transition-colors hover:outline-2 hover:outline-accent hover:outline-offset-0",
            called.length > 40 ? "size-2.75" : "h-2.75 flex-1",
            outcome ? LOOKS[outcome].fill : "bg-hover",
          )}
        />
      ))}
    </div>
  );
}
