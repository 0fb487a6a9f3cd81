// Starts other people's programs, and sees to it that none of them outlives its use.
import { type ChildProcessWithoutNullStreams, spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import spawn from "cross-spawn";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { quote } from "../../app/core/text/phrases.ts";
import type { Program } from "../../app/core/wire/origin.ts";
import { type Environment, minimalEnvironment } from "./process-environment.ts";

export type Exit = { code: number | null; signal?: string };

export type RunningProgram = {
  /** Read both `stdout` and `stderr`, or the program blocks once a pipe is full. */
  child: ChildProcessWithoutNullStreams;
  /** Resolves when the program has ended and its output is read. Whatever it started is ended with it. */
  exited: Promise<Exit>;
  /** Closes stdin, waits `graceMs`, asks the program to end, and a second later makes it. */
  stop(graceMs?: number): Promise<Exit>;
};

/** A program inherits a few of the variables in `env`, or with `inheritEnv` all. */
type StartOptions = { env?: Environment; inheritEnv?: boolean };

const WINDOWS = process.platform === "win32";
const KILL_AFTER_MS = 1000;
const FATAL_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const running = new Set<number>();

/**
 * Starts a program without a shell, with a minimal environment plus `program.env`. The process exists as soon as this
 * returns; the promise rejects with a `Problem` when it could not be started.
 */
export async function startProgram(
  program: Program,
  { env = process.env, inheritEnv }: StartOptions = {},
): Promise<RunningProgram> {
  const child = await spawned(program, inheritEnv ? env : minimalEnvironment(env));
  const pid = child.pid as number;
  // A program may end without reading its input; its exit status tells the story, not the broken pipe.
  child.stdin.on("error", () => {});

  const exited = new Promise<Exit>((resolve) => {
    let letGo: NodeJS.Timeout | undefined;
    child.once("exit", () => {
      // On Windows a tree is found through its root, which is gone.
      if (!WINDOWS) signalTree(pid, "SIGKILL");
      untrack(pid);
      // A daemon that left the process group can hold the pipes open for ever.
      letGo = setTimeout(() => setImmediate(closePipes, child), KILL_AFTER_MS);
    });
    child.once("close", (code, signal) => {
      // For a command that Windows cannot find, there is no `exit`.
      untrack(pid);
      clearTimeout(letGo);
      resolve(signal ? { code, signal } : { code });
    });
  });

  async function stop(graceMs = 0): Promise<Exit> {
    child.stdin.end();
    const later = (signal: NodeJS.Signals, ms: number) =>
      setTimeout(() => running.has(pid) && signalTree(pid, signal), ms);
    const timers = [later("SIGTERM", graceMs), later("SIGKILL", graceMs + KILL_AFTER_MS)];
    return exited.finally(() => timers.forEach(clearTimeout));
  }
  return { child, exited, stop };
}

function closePipes(child: ChildProcessWithoutNullStreams): void {
  child.stdout.destroy();
  child.stderr.destroy();
}

async function spawned(program: Program, base: NodeJS.ProcessEnv): Promise<ChildProcessWithoutNullStreams> {
  const { command, args, cwd, env } = program;
  try {
    // Its own process group lets one signal reach what `npx` or `uv` starts in turn.
    const child = spawn(command, args, { cwd, env: { ...base, ...env }, detached: !WINDOWS, windowsHide: true });
    if (child.pid !== undefined) track(child.pid);
    await new Promise((resolve, reject) => child.once("spawn", resolve).on("error", reject));
    return child as ChildProcessWithoutNullStreams;
  } catch (error) {
    throw new Problem(`Could not start ${quote(command)}: ${whyNotStarted(error, program)}`);
  }
}

function whyNotStarted(error: unknown, { cwd, command }: Program): string {
  const { code } = error as NodeJS.ErrnoException;
  if (cwd && !isFolder(cwd)) return `the working folder ${quote(cwd)} does not exist.`;
  if (code === "ENOENT") return /[\\/]/.test(command) ? "there is no such file." : "no such program is on the PATH.";
  if (code === "EACCES") return "it is not executable.";
  if (code === "E2BIG") return "its arguments are longer than the system allows.";
  // Node's own message would print the value, which may be a secret.
  if (code === "ERR_INVALID_ARG_VALUE") return "its name is empty, or an argument or variable holds a NUL character.";
  return messageOf(error);
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function signalTree(pid: number, signal: NodeJS.Signals): void {
  try {
    if (WINDOWS) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
    else process.kill(-pid, signal);
  } catch {
    // Nothing is left in the group.
  }
}

function killAll(): void {
  for (const pid of running) signalTree(pid, "SIGKILL");
}

/** Ctrl+C does not reach another process group. Where nothing else handles the signal, pass it on and then obey it. */
function onFatalSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  killAll();
  process.off(signal, onFatalSignal).kill(process.pid, signal);
}

function track(pid: number): void {
  if (running.add(pid).size > 1) return;
  process.on("exit", killAll);
  for (const signal of FATAL_SIGNALS) process.prependListener(signal, onFatalSignal);
}

function untrack(pid: number): void {
  if (!running.delete(pid) || running.size > 0) return;
  process.off("exit", killAll);
  for (const signal of FATAL_SIGNALS) process.off(signal, onFatalSignal);
}
