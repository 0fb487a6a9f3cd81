import { startTransition } from "react";
import { createRoot } from "react-dom/client";
import { Boundary } from "../../ui/Boundary.tsx";
import { App } from "./App.tsx";

export function mount(container: HTMLElement): void {
  const root = createRoot(container);
  // As a transition the first render gives way to the requests that are opening a source.
  startTransition(() =>
    root.render(
      <Boundary>
        <App />
      </Boundary>,
    ),
  );
}
