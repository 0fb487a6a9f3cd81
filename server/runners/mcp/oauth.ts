import {
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  isStrictScopeSuperset,
  validateAuthorizationResponseIssuer,
} from "@modelcontextprotocol/client";
import { errorFinding } from "../../../app/core/mcp/faults.ts";
import { messageOf } from "../../../app/core/problem.ts";
import { quote } from "../../../app/core/text/phrases.ts";
import { isWebAddress } from "../../../app/core/wire/address.ts";
import { collect } from "../collect.ts";
import { fetchOnHttp } from "../http-fetch.ts";
import { explainNetworkFailure } from "../network-failure.ts";
import { type Credentials, Failure, type HttpTarget, type McpHooks, type SignInAgent } from "./model.ts";
import { type Attempt, forgetRegistration, providerFor } from "./oauth-provider.ts";
import type { Wire } from "./wire.ts";

type Step = keyof typeof STEP_HINTS;
type Challenge = ReturnType<typeof extractWWWAuthenticateParams>;

const STEP_HINTS = {
  discovery: "The server must publish its protected resource metadata, and its authorization server its own.",
  registration: "If the authorization server registers no clients itself, give a client ID.",
  authorization: undefined,
  "token exchange": "Check the client ID and secret, and that the client may use this redirect address.",
  refresh: undefined,
};
/** One sign-in, and two more for wider scopes. A server that still refuses would keep the user going round. */
const MOST_RENEWALS = 3;
/** For each request to the authorization server. */
const STEP_MS = 15_000;

/** The authorization server gave no answer. The SDK passes on an error of this type, where it would try another way. */
class NoAnswer extends TypeError {
  hint?: string;
}

/** OAuth for one server. The SDK does the protocol; this decides when, and knows which step it is at. */
export class SignIn {
  readonly #target: HttpTarget;
  readonly #agent: SignInAgent | undefined;
  readonly #wire: Wire;
  readonly #kept: Credentials;
  readonly #stepMs: number;
  readonly #cancelled = new AbortController();
  #step: Step = "discovery";
  /** The scope of the last sign-in. */
  #asked: string | undefined;
  #renewal: Promise<void> | undefined;

  constructor(target: HttpTarget, { signIn, timeoutMs = STEP_MS }: McpHooks, wire: Wire) {
    this.#target = target;
    this.#agent = signIn;
    this.#wire = wire;
    this.#kept = signIn?.credentials ?? {};
    this.#stepMs = Math.min(timeoutMs, STEP_MS);
  }

  secrets(): string[] {
    const { client, tokens } = this.#kept;
    return [client?.client_secret, tokens?.access_token, tokens?.refresh_token].filter((value) => value !== undefined);
  }

  cancel(): void {
    this.#cancelled.abort();
  }

  get token(): string | undefined {
    return this.#kept.tokens?.access_token;
  }

  /** Sends a request with the token, and again with each better one that the server's refusal calls for. */
  async authorized(send: (token: string | undefined) => Promise<Response>): Promise<Response> {
    for (let renewals = 0; ; renewals += 1) {
      const { token } = this;
      const response = await send(token);
      const challenge = extractWWWAuthenticateParams(response);
      const widens = response.status === 403 && challenge.error === "insufficient_scope";
      if ((response.status !== 401 && !widens) || renewals === MOST_RENEWALS) return response;
      // Requests that are refused together share one renewal: a refresh token that rotates is good only once.
      if (!this.#renewal && this.token === token) {
        if (widens ? !this.#wouldWiden(challenge) : renewals > 0) return response;
        this.#renewal = this.#wire.clock
          .stopFor(() => this.#renew(challenge, widens))
          .finally(() => {
            this.#renewal = undefined;
          });
      }
      this.#wire.log("note", `Answered with HTTP ${response.status} ${response.statusText}`.trim());
      void response.body?.cancel().catch(() => {});
      await this.#renewal;
    }
  }

  #wouldWiden({ scope }: Challenge): boolean {
    const had = computeScopeUnion(this.#asked, this.#kept.tokens?.scope);
    return isStrictScopeSuperset(computeScopeUnion(had, scope), had);
  }

  async #renew({ scope: wanted, resourceMetadataUrl }: Challenge, widens: boolean): Promise<void> {
    const [agent, kept, { url: serverUrl, oauth: given = {} }] = [this.#agent, this.#kept, this.#target];
    if (!agent) {
      const hint = "Sign in from the page or from a terminal, or give a token in an Authorization header.";
      throw new Failure(errorFinding("sign-in", `The server asks for a sign-in (HTTP ${widens ? 403 : 401}).`, hint));
    }
    // The user's scope stands in place of the server's, until a call needs more.
    const scope = widens
      ? computeScopeUnion(this.#asked, kept.tokens?.scope, wanted)
      : computeScopeUnion(this.#asked, given.scope ?? wanted);
    if (widens || !kept.tokens?.refresh_token) forgetRegistration(given, kept);
    const attempt: Attempt = {};
    const provider = providerFor(attempt, given, kept, agent.redirectUrl);
    const fetchFn = (url: string | URL, init: RequestInit = {}) => this.#fetch(new URL(url), init);
    const options = { serverUrl, resourceMetadataUrl, scope, fetchFn };
    try {
      this.#step = "discovery";
      if ((await auth(provider, { ...options, forceReauthorization: widens })) === "AUTHORIZED") return;
      this.#step = "authorization";
      await auth(provider, { ...options, ...(await this.#visit(agent, attempt)) });
      this.#asked = attempt.page?.searchParams.get("scope") ?? undefined;
    } catch (error) {
      throw this.#failure(error);
    }
  }

  async #visit(agent: SignInAgent, { page, discovery }: Attempt) {
    const address = page?.href ?? "";
    if (!isWebAddress(address)) throw new Error(`the sign-in address ${quote(address)} is not http or https`);
    const callback = await agent.authorize(address, page?.searchParams.get("state") ?? "", this.#cancelled.signal);
    const [authorizationCode, iss] = [callback.get("code"), callback.get("iss") ?? undefined];
    if (authorizationCode) return { authorizationCode, iss };
    // A refusal's words are shown only if they come from the server that was asked (RFC 9207).
    const metadata = discovery?.authorizationServerMetadata;
    const issParameterSupported = metadata?.authorization_response_iss_parameter_supported === true;
    validateAuthorizationResponseIssuer({ iss, expectedIssuer: metadata?.issuer, issParameterSupported });
    throw new Error(callback.get("error_description") ?? callback.get("error") ?? "the answer has no code.");
  }

  /** Makes the SDK's OAuth requests. The traffic log gets their addresses and statuses, never their bodies. */
  async #fetch(url: URL, init: RequestInit): Promise<Response> {
    this.#step = stepOf(init);
    const asked = `${init.method ?? "GET"} ${url.origin}${url.pathname}`;
    const limit = AbortSignal.timeout(this.#stepMs);
    try {
      const response = await fetchOnHttp(url, { ...init, signal: AbortSignal.any([limit, this.#cancelled.signal]) });
      this.#wire.log("note", `Sign-in, ${this.#step}: ${asked} answered with HTTP ${response.status}`);
      const chunks: Buffer[] = [];
      await collect((response.body ?? []) as AsyncIterable<Buffer>, chunks, 2 ** 20);
      return new Response(response.body && Buffer.concat(chunks), response);
    } catch (error) {
      if (limit.aborted) throw new NoAnswer(`${asked} got no answer within ${this.#stepMs / 1000} s.`);
      const { message, hint } = explainNetworkFailure(error, url);
      throw Object.assign(new NoAnswer(message), { hint });
    }
  }

  #failure(error: unknown): Failure {
    const step = /dynamic client registration/i.test(messageOf(error)) ? "registration" : this.#step;
    const hint = error instanceof NoAnswer ? error.hint : STEP_HINTS[step];
    return new Failure(errorFinding("sign-in", `Sign-in failed at ${step}: ${messageOf(error).slice(0, 400)}`, hint));
  }
}

function stepOf({ method = "GET", body }: RequestInit): Step {
  if (method === "GET") return "discovery";
  if (!(body instanceof URLSearchParams)) return "registration";
  return body.get("grant_type") === "refresh_token" ? "refresh" : "token exchange";
}
