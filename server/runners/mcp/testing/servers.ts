import { onTestFinished } from "vitest";
import type { RawReply } from "../../../../app/core/verdict/model.ts";
import { listen, serverFile } from "../../../../e2e/fixtures/mcp/listen.ts";
import { connectMcp } from "../connect.ts";
import type { McpConnection, McpHooks, McpTarget } from "../model.ts";

export type Transport = "stdio" | "http" | "json" | "gzip" | "sse";
export type RawOptions = {
  transport?: Transport;
  protocol?: string;
  quirk?: string;
  auth?: string;
  starts?: string;
  tools?: string;
};

/** Over HTTP the server is started here, and ends with the test. */
export async function targetFor(transport: Transport, args: string[]): Promise<McpTarget> {
  if (transport === "stdio") return { kind: "mcp-stdio", program: { command: process.execPath, args } };
  const { url, child } = await listen(args);
  onTestFinished(() => void child.kill("SIGKILL"));
  return { kind: "mcp-http", url };
}

export const rawArguments = (options: RawOptions): string[] => [
  serverFile("raw"),
  ...Object.entries(options).map(([name, value]) => `--${name}=${value}`),
];

export const rawTarget = (options: RawOptions = {}): Promise<McpTarget> =>
  targetFor(options.transport ?? "stdio", rawArguments(options));

/** Connects for the length of the test. */
export async function connect(target: McpTarget, hooks?: McpHooks): Promise<McpConnection> {
  const connection = await connectMcp(target, hooks);
  onTestFinished(() => connection.close());
  return connection;
}

/** A raw server whose tools have been listed. */
export async function connectRaw(options?: RawOptions, hooks?: McpHooks): Promise<McpConnection> {
  const connection = await connect(await rawTarget(options), hooks);
  await connection.listText();
  return connection;
}

export const bodyOf = ({ body }: RawReply): string => Buffer.from(body).toString();
export const resultIn = (reply: RawReply) => JSON.parse(bodyOf(reply)).result;
export const saidIn = (reply: RawReply): string => resultIn(reply).content[0].text;
export const rulesOf = ({ head }: RawReply): string[] => (head.findings ?? []).map(({ rule }) => rule);
