// Installs and builds what is missing or stale. Plain JavaScript, because it runs before anything is installed.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isBuiltFrom = (file) => !/\.test\.tsx?$|(^|[\\/])testing([\\/]|$)/.test(file);
const treeChangedAt = (folder) =>
  Math.max(
    changedAt(folder),
    ...readdirSync(folder, { recursive: true })
      .filter(isBuiltFrom)
      .map((file) => changedAt(join(folder, file))),
  );
const npm = (words) => execSync(`npm ${words}`, { stdio: "inherit" });

const installed = "node_modules/.package-lock.json";
if (changedAt(installed) < changedAt("package-lock.json")) npm("ci --include=dev --ignore-scripts");

const sources = Math.max(
  ...["app", "server", "public"].map(treeChangedAt),
  ...["package.json", "vite.config.ts", installed].map(changedAt),
);
if (Math.min(changedAt("dist/page/index.html"), changedAt("dist/server/outshape.js")) < sources) npm("run build");
