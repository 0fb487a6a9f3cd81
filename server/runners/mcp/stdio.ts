import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";
import { LIMITS } from "../../../app/core/limits.ts";
import {
  errorFinding,
  LSP_FRAMING,
  STDERR_FLOOD,
  serverExit,
  stdoutLog,
  tooLarge,
} from "../../../app/core/mcp/faults.ts";
import { messageOf } from "../../../app/core/problem.ts";
import type { Program } from "../../../app/core/wire/origin.ts";
import { keepTail } from "../collect.ts";
import { type RunningProgram, startProgram } from "../process.ts";
import type { Environment } from "../process-environment.ts";
import { allowance, STDERR_BYTES_PER_SECOND } from "./clock.ts";
import { lineSplitter } from "./lines.ts";
import { Failure, type Link } from "./model.ts";
import { readStdoutLine } from "./stdout.ts";
import type { Wire } from "./wire.ts";

const STRAY_LINES_PER_SECOND = 5000;
/** How long a server has to end by itself once its stdin is closed, as with the official clients. */
const CLOSE_GRACE_MS = 2000;

/** Starts the server. Nothing here needs the SDK, so the two load side by side. */
export async function openStdio(program: Program, wire: Wire, env?: Environment): Promise<Link> {
  const running = await startProgram(program, { env }).catch((error: unknown) => {
    const hint = "The command is started without a shell. Give the program's full path if it is not on the PATH.";
    throw new Failure(errorFinding("missing-command", messageOf(error), hint));
  });
  const { child } = running;
  let closing = false;
  wire.log("note", `Started ${program.command} as process ${child.pid}.`);
  readStdout(running, wire);
  readStderr(running, wire);
  void running.exited.then((exit) => closing || wire.lose(serverExit(exit, wire.hide(wire.stderrTail()))));

  // `pid` and `stderr` tell the SDK that this is stdio, to be probed in place and not by starting a second server.
  const transport: Transport & { pid?: number; stderr: null } = {
    pid: child.pid,
    stderr: null,
    start: async () => {},
    // The SDK closes a transport after a refused handshake, while the process is still good for another.
    close: async () => transport.onclose?.(),
    send: async (message: JSONRPCMessage) => {
      if (wire.lost) throw new Failure(wire.lost);
      child.stdin.write(`${wire.send(message)}\n`);
    },
  };
  async function close(): Promise<void> {
    closing = true;
    // One that never answered has no work to save.
    await running.stop(wire.greeting ? CLOSE_GRACE_MS : 0);
  }
  return { name: "stdio", transport, close };
}

function readStdout({ child, stop }: RunningProgram, wire: Wire): void {
  const fits = allowance(STRAY_LINES_PER_SECOND);
  let flooded = false;
  const lines = lineSplitter(
    (line) => {
      if (flooded && !line.includes('"jsonrpc"')) {
        flooded = !fits(1);
        if (flooded) return;
      }
      const { envelopes, stray, finding } = readStdoutLine(line, wire.hide);
      if (stray && finding) {
        flooded = !fits(1);
        wire.log("stdout", stray);
        // The message that follows has no newline, so waiting for it is of no use. Later, it may be a mere log line.
        if (finding === LSP_FRAMING && !wire.greeting) wire.lose(finding);
        else wire.notice(finding === LSP_FRAMING ? stdoutLog(stray.toString()) : finding);
      }
      for (const message of wire.receive(envelopes)) wire.deliver(message);
    },
    () => {
      wire.lose(tooLarge(LIMITS.bytes));
      void stop();
    },
  );
  child.stdout.on("end", lines.end).on("data", (chunk: Buffer) => {
    lines.write(chunk);
    // Node reads a full pipe many times in a row; under a flood, let timers and requests have their turn.
    if (!flooded) return;
    child.stdout.pause();
    setImmediate(() => child.stdout.resume());
  });
}

function readStderr({ child }: RunningProgram, wire: Wire): void {
  const fits = allowance(STDERR_BYTES_PER_SECOND);
  let warned = false;
  wire.stderrTail = keepTail(child.stderr);
  child.stderr.on("data", (chunk: Buffer) => {
    if (fits(chunk.length)) return wire.log("stderr", chunk);
    if (!warned) wire.notice(STDERR_FLOOD);
    warned = true;
  });
}
