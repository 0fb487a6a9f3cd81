import { createRoot } from "react-dom/client";
import { App } from "./features/shell/App.tsx";
import { startSources } from "./state/sources-restore.ts";
import { Boundary } from "./ui/Boundary.tsx";

startSources();

const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <Boundary>
      <App />
    </Boundary>,
  );
}
