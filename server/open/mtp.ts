import { LIMITS } from "../../app/core/limits.ts";
import { Problem } from "../../app/core/problem.ts";
import type { Program } from "../../app/core/wire/origin.ts";
import { keepTail } from "../runners/collect.ts";
import { startProgram } from "../runners/process.ts";
import type { OpenOptions } from "./open.ts";
import { readStream } from "./read.ts";

const DESCRIBE_FLAG = "--mtp-describe";
/** What programs from before the specification had a version answer to. */
const OLDER_FLAG = "--describe";

async function ask(program: Program, flag: string, { signal, env }: OpenOptions): Promise<Uint8Array | Problem> {
  const asked = `${program.command} … ${flag}`;
  const { child, exited, stop } = await startProgram({ ...program, args: [...program.args, flag] }, { env });
  const stderr = keepTail(child.stderr);
  child.stdin.end();
  const deadline = AbortSignal.timeout(LIMITS.callMs);
  const end = () => void stop();
  for (const each of [deadline, signal]) each?.addEventListener("abort", end);
  try {
    const bytes = await readStream(`The output of ${asked}`, child.stdout);
    const exit = await exited;
    signal?.throwIfAborted();
    if (deadline.aborted) throw new Problem(`${asked} did not end within ${LIMITS.callMs / 1000} s.`);
    if (exit.code === 0 && bytes.length > 0) return bytes;
    const ending = exit.code === 0 ? "printed nothing" : `ended with ${exit.signal ?? `exit code ${exit.code}`}`;
    return new Problem(`${asked} ${ending}, so it may be no MTP program.\n${stderr().slice(-2000)}`.trim());
  } finally {
    for (const each of [deadline, signal]) each?.removeEventListener("abort", end);
    await stop();
  }
}

/** What an MTP program prints about itself. */
export async function describeProgram(program: Program, options: OpenOptions = {}): Promise<Uint8Array> {
  const answer = await ask(program, DESCRIBE_FLAG, options);
  if (!(answer instanceof Problem)) return answer;
  const older = await ask(program, OLDER_FLAG, options);
  if (older instanceof Problem) throw answer;
  return older;
}
