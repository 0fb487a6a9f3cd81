import { randomBytes } from "node:crypto";
import {
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  SdkHttpError,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import { errorFinding } from "../../../app/core/mcp/faults.ts";
import type { OAuthClient } from "../../../app/core/mcp/model.ts";
import { messageOf } from "../../../app/core/problem.ts";
import { quote } from "../../../app/core/text/phrases.ts";
import { isWebAddress } from "../../../app/core/wire/address.ts";
import { type Credentials, Failure, type SignInAgent } from "./model.ts";
import type { Wire } from "./wire.ts";

type Finisher = { finishAuth(callback: URLSearchParams): Promise<void> };
type Step = keyof typeof STEP_HINTS;

const STEP_HINTS = {
  discovery: "The server must publish its protected resource metadata, and its authorization server its own.",
  registration: "If the authorization server registers no clients itself, give a client ID.",
  authorization: undefined,
  "token exchange": "Check the client ID and secret, and that the client may use this redirect address.",
  refresh: undefined,
};
/** One sign-in, and two more for wider scopes. A server that still refuses would keep the user going round. */
const MOST_SIGN_INS = 3;

/** OAuth for one server. The SDK does the protocol; this keeps its state, and knows which step it is at. */
export class SignIn {
  readonly provider: OAuthClientProvider;
  readonly #agent: SignInAgent | undefined;
  readonly #wire: Wire;
  readonly #kept: Credentials;
  readonly #cancelled = new AbortController();
  #step: Step | undefined;
  #page: URL | undefined;
  #visit: Promise<void> | undefined;

  constructor(given: OAuthClient, agent: SignInAgent | undefined, wire: Wire) {
    this.#agent = agent;
    this.#wire = wire;
    this.#kept = agent?.credentials ?? {};
    this.provider = this.#createProvider(given);
  }

  secrets(): string[] {
    const { client, tokens } = this.#kept;
    return [client?.client_secret, tokens?.access_token, tokens?.refresh_token].filter((value) => value !== undefined);
  }

  cancel(): void {
    this.#cancelled.abort();
  }

  /** Makes the SDK's OAuth requests. The traffic log gets their addresses and statuses, never their bodies. */
  async fetch(url: URL, init: RequestInit): Promise<Response> {
    if (!this.#agent) {
      const hint = "Sign in from the page or from a terminal, or give a token in an Authorization header.";
      throw new Failure(errorFinding("sign-in", "The server asks for a sign-in (HTTP 401).", hint));
    }
    this.#step = stepOf(init);
    const response = await fetch(url, init);
    this.#wire.log(
      "note",
      `Sign-in, ${this.#step}: ${init.method ?? "GET"} ${url.origin}${url.pathname} answered with HTTP ${response.status}`,
    );
    return response;
  }

  /** Does `work`, and does it again after each sign-in that it calls for. */
  async around<T>(work: () => Promise<T>, transport: Finisher): Promise<T> {
    for (let signIns = 0; ; signIns += 1) {
      try {
        return await work();
      } catch (error) {
        if (signIns === MOST_SIGN_INS && error instanceof UnauthorizedError) {
          throw new Failure(
            errorFinding("sign-in", `The server still refuses the token after ${MOST_SIGN_INS} sign-ins.`),
          );
        }
        if (!(await this.recover(error, transport))) throw error;
      }
    }
  }

  /** Takes the user through the sign-in that this error calls for. False if it has nothing to do with signing in. */
  async recover(error: unknown, transport: Finisher): Promise<boolean> {
    if (error instanceof Failure || error instanceof SdkHttpError) return false;
    if (!(error instanceof UnauthorizedError && (this.#page || this.#visit))) {
      if (this.#step) throw this.#failure(error);
      return false;
    }
    // Requests that are refused together wait for one visit.
    this.#visit ??= this.#authorize(transport).finally(() => {
      this.#visit = undefined;
    });
    await this.#visit;
    return true;
  }

  async #authorize(transport: Finisher): Promise<void> {
    const page = this.#page as URL;
    this.#step = "authorization";
    try {
      if (!isWebAddress(page.href)) throw new Error(`the sign-in address ${quote(page.href)} is not http or https`);
      const state = page.searchParams.get("state") ?? "";
      const agent = this.#agent as SignInAgent;
      const callback = await this.#wire.clock.stopFor(() => agent.authorize(page.href, state, this.#cancelled.signal));
      await transport.finishAuth(callback);
    } catch (error) {
      throw this.#failure(error);
    } finally {
      this.#page = undefined;
    }
  }

  #failure(error: unknown): Failure {
    const step = /dynamic client registration/i.test(messageOf(error)) ? "registration" : (this.#step ?? "discovery");
    this.#step = undefined;
    const why =
      error instanceof TypeError && error.cause ? `the request failed: ${messageOf(error.cause)}` : messageOf(error);
    return new Failure(errorFinding("sign-in", `Sign-in failed at ${step}: ${why.slice(0, 400)}`, STEP_HINTS[step]));
  }

  #createProvider({ clientId, clientSecret, scope }: OAuthClient): OAuthClientProvider {
    const kept = this.#kept;
    const redirectUrl = this.#agent?.redirectUrl ?? "http://127.0.0.1/";
    const isDocument = clientId?.startsWith("https://") && !clientSecret;
    const given = clientId && !isDocument ? { client_id: clientId, client_secret: clientSecret } : undefined;
    let verifier = "";
    let discovery: OAuthDiscoveryState | undefined;
    return {
      redirectUrl,
      clientMetadata: {
        client_name: "Outshape",
        redirect_uris: [redirectUrl],
        response_types: ["code"],
        token_endpoint_auth_method: "none",
        scope,
      },
      clientMetadataUrl: isDocument ? clientId : undefined,
      sdkLogger: {},
      state: () => randomBytes(24).toString("base64url"),
      clientInformation: () => kept.client ?? given,
      saveClientInformation: (client) => void Object.assign(kept, { client }),
      tokens: () => kept.tokens,
      saveTokens: (tokens) => {
        kept.tokens = tokens;
        this.#step = undefined;
      },
      codeVerifier: () => verifier,
      // A visit that is under way keeps its own verifier and page.
      saveCodeVerifier: (next) => {
        if (!this.#page) verifier = next;
      },
      redirectToAuthorization: (page) => {
        this.#page ??= page;
      },
      // Kept only for the callback. Each sign-in discovers anew, since the server may have changed its issuer.
      discoveryState: () => (this.#page ? discovery : undefined),
      saveDiscoveryState: (state) => {
        discovery = state;
      },
      invalidateCredentials: (what) => {
        if (what === "all" || what === "client") kept.client = undefined;
        if (what === "all" || what === "tokens") kept.tokens = undefined;
        if (what === "all" || what === "discovery") discovery = undefined;
      },
    };
  }
}

function stepOf({ method = "GET", body }: RequestInit): Step {
  if (method === "GET") return "discovery";
  if (!(body instanceof URLSearchParams)) return "registration";
  return body.get("grant_type") === "refresh_token" ? "refresh" : "token exchange";
}
