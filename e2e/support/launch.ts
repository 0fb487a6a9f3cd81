import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const ENTRY = fileURLToPath(new URL("../../dist/server/outshape.js", import.meta.url));

export type Outshape = {
  /** As printed, with the token. */
  address: string;
  origin: string;
  port: string;
  token: string;
  pid: number;
  /** Ends it and waits. `SIGKILL` is a crash. */
  stop(signal?: NodeJS.Signals): Promise<void>;
};

export type LaunchOptions = {
  cwd?: string;
  env?: Record<string, string>;
  port?: string;
  stdin?: string;
  /** The largest file that it may write, in blocks. Past it a write fails part-way, as on a full disk. */
  fileBlocks?: number;
};

/** Starts the built command with `args`, keeping the user's work in `dataFolder`. */
export async function launch(dataFolder: string, args: string[] = [], options: LaunchOptions = {}): Promise<Outshape> {
  const limited = options.fileBlocks ? ["sh", "-c", `ulimit -f ${options.fileBlocks} && exec "$@"`, "sh"] : [];
  const [command, ...words] = [
    ...limited,
    process.execPath,
    ENTRY,
    "--port",
    options.port ?? "0",
    "--no-open",
    ...args,
  ];
  const child = spawn(command, words, {
    cwd: options.cwd,
    env: { ...process.env, OUTSHAPE_DATA: dataFolder, ...options.env },
  });
  child.stdin.end(options.stdin);
  const exited = once(child, "exit");
  let printed = "";
  child.stderr.on("data", (chunk) => {
    printed += chunk;
  });
  const address = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", (chunk) => {
      const [found] = /http:\S+#\S+/.exec(String(chunk)) ?? [];
      if (found) resolve(found);
    });
    child.on("close", (code) => reject(new Error(`outshape exited with ${code}: ${printed}`)));
  });
  const { origin, port, hash } = new URL(address);
  return {
    address,
    origin,
    port,
    token: new URLSearchParams(hash.slice(1)).get("token") ?? "",
    pid: child.pid ?? 0,
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await exited;
    },
  };
}
