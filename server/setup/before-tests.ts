import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { TestProject } from "vitest/node";

/** The server's tests run the built programs, so those are rebuilt when stale: at the start, and for each rerun. */
export default function buildWhenStale(project: TestProject): void {
  // Vitest sets NODE_ENV to "test", with which Vite would build for development.
  const options = { cwd: project.config.root, env: { ...process.env, NODE_ENV: undefined }, stdio: "inherit" } as const;
  const build = () => void execFileSync(process.execPath, [join(import.meta.dirname, "ready.js")], options);
  build();
  project.onTestsRerun(build);
}
