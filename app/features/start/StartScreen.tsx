import { WaysToOpen } from "./WaysToOpen.tsx";

export function StartScreen() {
  return (
    <div className="flex min-h-0 flex-1 overflow-auto bg-canvas">
      <div className="m-auto flex min-h-[min(100%,38rem)] w-full max-w-3xl flex-col gap-4 p-6">
        <div>
          <h2 className="font-semibold text-xl tracking-tight">What does a tool promise to return, and did it?</h2>
          <p className="mt-1 text-muted">
            Open an API, an MCP server or an MTP program. Browse its schemas, run one tool or all, and see each fault.
          </p>
        </div>
        <WaysToOpen />
      </div>
    </div>
  );
}
