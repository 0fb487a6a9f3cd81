import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TSC = fileURLToPath(new URL("../../../node_modules/typescript/bin/tsc", import.meta.url));

/** The lines of `tsc`'s complaints. */
export function compile(cwd: string, options = {}): string[] {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    target: "es2022",
    module: "nodenext",
    types: [],
    skipLibCheck: true,
    ...options,
  };
  writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const { stdout } = spawnSync(process.execPath, [TSC, "-p", "."], {
    cwd,
    encoding: "utf8",
  });
  return stdout.split("\n").filter((line) => /^\S/.test(line));
}
