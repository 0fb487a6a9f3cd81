import { createRoot } from "react-dom/client";
import { App } from "./features/shell/App.tsx";

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
