import "./features/shell/theme.ts";
import { preloadGroup } from "./state/sources/documents.ts";
import { startSources } from "./state/sources/restore.ts";
import { useSources } from "./state/sources/sources.ts";

// The views load apart, so that the worker starts and the sources are fetched while they do.
const views = import("./features/shell/mount.tsx");
startSources();

// The code that reads a source is fetched beside the first source's text.
const stop = useSources.subscribe(({ sources }) => {
  if (sources.length === 0) return;
  stop();
  preloadGroup("open");
});

const root = document.getElementById("root");
if (root) void views.then(({ mount }) => mount(root));
