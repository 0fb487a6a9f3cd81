// Preloaded into a program: as it ends, it says how much CPU time all of its threads took.
import { writeSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

if (isMainThread) {
  process.on("exit", () => {
    const { user, system } = process.cpuUsage();
    writeSync(2, `\ncpu-ms ${(user + system) / 1000}\n`);
  });
}
