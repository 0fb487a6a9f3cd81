import { Globe, Plug, SquareTerminal } from "lucide-react";
import { hasProxy } from "../../state/proxy/proxy.ts";
import { requestSource } from "../../state/sources/open.ts";
import { Notice } from "../../ui/Notice.tsx";
import { useAttempt } from "./useAttempt.ts";

const DEMOS = [
  { demo: "api", icon: Globe, title: "Swagger API", about: "A bookshop with odd prices" },
  { demo: "mcp", icon: Plug, title: "MCP server", about: "Weather that breaks its schemas" },
  { demo: "mtp", icon: SquareTerminal, title: "MTP program", about: "A task list with stray nulls" },
] as const;

export function Demos({ onOpened }: { onOpened?(): void }) {
  const { problem, attempt } = useAttempt();
  if (!hasProxy) {
    return (
      <Notice>
        This page is served without Outshape's proxy, so it reads descriptions and checks pasted replies, and runs
        nothing. The <code className="font-mono">outshape</code> command adds calls, live servers and the demos.
      </Notice>
    );
  }
  return (
    <section aria-label="Demos" className="flex flex-col gap-2">
      <h3 className="text-muted text-xs">Or start a demo. Each runs on this machine, with right and faulty tools.</h3>
      <div className="grid grid-cols-3 gap-2">
        {DEMOS.map(({ demo, icon: Icon, title, about }) => (
          <button
            key={demo}
            type="button"
            className="flex cursor-pointer flex-col gap-1 rounded-lg border bg-raised p-3 text-left hover:border-line-strong hover:bg-hover"
            onClick={() => attempt(() => requestSource({ kind: "demo", demo }).then(onOpened))}
          >
            <span className="flex items-center gap-1.5 font-medium">
              <Icon aria-hidden className="text-accent" />
              {title} demo
            </span>
            <span className="text-muted text-xs">{about}</span>
          </button>
        ))}
      </div>
      {problem && <Notice tone="danger">{problem}</Notice>}
    </section>
  );
}
