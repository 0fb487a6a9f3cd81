import type { MtpRequest } from "../../app/core/call/model.ts";
import { usageCause } from "../../app/core/call/usage.ts";
import type { Finding } from "../../app/core/model.ts";
import { Problem } from "../../app/core/problem.ts";
import type { RawReply } from "../../app/core/verdict/model.ts";
import { collect, keepTail, tooLarge } from "./collect.ts";
import { bytesOf } from "./payload.ts";
import { startProgram } from "./process.ts";
import type { RunContext } from "./run.ts";

export async function runMtp({ program, stdin }: MtpRequest, { signal, files, env }: RunContext): Promise<RawReply> {
  const input = stdin && (await bytesOf(stdin, files));
  signal.throwIfAborted();
  const { child, exited, stop } = await startProgram(program, { env });
  const cancel = () => void stop();
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);
  const stderr = keepTail(child.stderr);
  // Always closed, or a program that reads it would wait for ever.
  child.stdin.end(input);

  const chunks: Buffer[] = [];
  const overflow = await collect(child.stdout, chunks).catch((error: unknown) => error);
  const { code, signal: killedBy } = await (overflow instanceof Problem ? stop() : exited);
  signal.removeEventListener("abort", cancel);
  if (overflow instanceof Problem) return tooLarge(overflow, chunks);

  const body = Buffer.concat(chunks);
  if (!signal.aborted) {
    const usage = code ? usageCause(program.args, stderr()) : undefined;
    return {
      head: { kind: "mtp", exitCode: code, signal: killedBy, stderr: stderr(), ...(usage && { findings: [usage] }) },
      body,
    };
  }
  const stopped: Finding = { rule: "stopped", severity: "error", message: "The program was stopped." };
  const lastWords = stderr().trim().split("\n").slice(-10).join("\n");
  const log: Finding = { rule: "stderr", severity: "info", message: `Its last lines on stderr: ${lastWords}` };
  return { head: { kind: "failed", findings: lastWords ? [stopped, log] : [stopped] }, body };
}
