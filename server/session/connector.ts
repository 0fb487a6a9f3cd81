import { nameOf } from "../../app/core/wire/identity.ts";
import type { McpOrigin } from "../../app/core/wire/origin.ts";
import { openMcp } from "../open/open.ts";
import type { Opened } from "../open/opened.ts";
import type { McpConnection, SignInAgent } from "../runners/mcp/model.ts";
import type { SessionOptions } from "./model.ts";

type Connect = (origin: McpOrigin) => Promise<McpConnection>;

/** Owns what a session has started, and connects again to an MCP server that has gone away. */
export class Connector {
  readonly #options: SessionOptions;
  /** One for all restarts, so that the user signs in once. */
  #signIn: SignInAgent | undefined;
  #server: McpOrigin | undefined;
  #opened: Promise<Opened> | undefined;
  /** Of the latest start. An earlier one that ends late says nothing about it. */
  #state = { isDown: false };
  #stopped: Promise<void> | undefined;

  constructor(options: SessionOptions) {
    this.#options = options;
  }

  /** `start` opens the source, and reaches an MCP server through the function that it is given. */
  open(start: (connect: Connect) => Promise<Opened>): Promise<Opened> {
    const state = { isDown: false };
    const markDown = () => {
      state.isDown = true;
    };
    this.#state = state;
    this.#stopped = undefined;
    this.#opened = start((origin) => this.#connect(origin, markDown));
    this.#opened.catch(markDown);
    return this.#opened;
  }

  async connection(): Promise<McpConnection | undefined> {
    const { signal, onProgress } = this.#options;
    const server = this.#server;
    if (server && this.#state.isDown) {
      // The old server goes first, since it may hold a lock or a port that the new one needs.
      const stopped = this.disconnect();
      void this.open(async (connect) => {
        await stopped;
        signal?.throwIfAborted();
        onProgress?.({ step: "restarting", name: nameOf(server) });
        return openMcp(server, { signal, connect });
      });
    }
    return (await this.#opened)?.connection;
  }

  async disconnect(): Promise<void> {
    this.#state.isDown = true;
    this.#stopped ??= this.#opened?.then(
      (opened) => opened.close?.(),
      () => {},
    );
    await this.#stopped;
  }

  async #connect(origin: McpOrigin, onLost: () => void): Promise<McpConnection> {
    const { signal, env, onTraffic, showSignIn } = this.#options;
    const { connectMcp } = await import("../runners/mcp/connect.ts");
    if (showSignIn && origin.kind === "mcp-http")
      this.#signIn ??= await (await import("../runners/mcp/loopback-sign-in.ts")).loopbackAgent(showSignIn);
    this.#server = origin;
    return connectMcp(origin, { signal, env, onTraffic, onLost, signIn: this.#signIn });
  }
}
