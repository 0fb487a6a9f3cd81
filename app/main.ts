import { PROXY_META } from "./core/wire/protocol.ts";
import { applyTheme } from "./features/shell/theme.ts";
import { start } from "./state/start.ts";
import { browserBackend, proxyBackend } from "./state/store/backends.ts";

applyTheme();
// The views load apart, so that the worker starts and the sources are fetched while they do.
const views = import("./features/shell/mount.tsx");

const mark = document.querySelector<HTMLMetaElement>(`meta[name="${PROXY_META}"]`);
start({
  proxy: mark
    ? {
        fetch: (path, init) => fetch(path, init),
        hasSources: Number(mark.content) > 0,
        isOwnVisit: "ownVisit" in mark.dataset,
      }
    : undefined,
  backend: mark ? proxyBackend : browserBackend,
  workers: {
    documents: () => new Worker(new URL("./workers/documents.ts", import.meta.url), { type: "module" }),
    judge: () => new Worker(new URL("./workers/judge.ts", import.meta.url), { type: "module" }),
  },
});

const root = document.getElementById("root");
if (root) void views.then(({ mount }) => mount(root));
