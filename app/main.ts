import { startSources } from "./state/sources-restore.ts";

// The views load apart, so that the worker starts and the sources are fetched while they do.
const views = import("./features/shell/mount.tsx");
startSources();

const root = document.getElementById("root");
if (root) void views.then(({ mount }) => mount(root));
