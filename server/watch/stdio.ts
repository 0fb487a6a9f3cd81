import { randomBytes } from "node:crypto";
import { constants } from "node:os";
import { serverExit } from "../../app/core/mcp/faults.ts";
import type { RunningProgram } from "../runners/process.ts";
import type { Observer } from "./observer.ts";

/** Stands in for a stdio server until it ends, and resolves to its exit code. */
export async function watchStdio({ child, exited, stop }: RunningProgram, observer: Observer): Promise<number> {
  const scope = randomBytes(4).toString("hex");
  process.stdin.pipe(child.stdin);
  child.stdout.pipe(process.stdout);
  child.stderr.pipe(process.stderr);
  observer.follow(process.stdin, { channel: "sent", framing: "lines", scope });
  observer.follow(child.stdout, { channel: "received", framing: "lines", scope });
  observer.follow(child.stderr, { channel: "stderr", framing: "lines", scope });

  let signalled = false;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      signalled = true;
      void stop();
    });
  }
  // With its client gone, a server has nobody to talk to.
  process.stdout.on("error", () => {
    child.stdout.resume();
    void stop();
  });
  // A client that does not take the log must not block the server.
  process.stderr.on("error", () => child.stderr.resume());

  const exit = await exited;
  const { message } = serverExit(exit, "");
  observer.note(scope, message);
  observer.endScope(scope, `No reply came. ${message}`);
  // A client that still listens must see the end soon.
  await observer.finish(() => signalled || !process.stdin.readableEnded);
  return exit.code ?? 128 + (constants.signals[exit.signal as NodeJS.Signals] ?? 0);
}
