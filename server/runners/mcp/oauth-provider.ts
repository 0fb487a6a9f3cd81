import { randomBytes } from "node:crypto";
import type { OAuthClientProvider, OAuthDiscoveryState } from "@modelcontextprotocol/client";
import type { OAuthClient } from "../../../app/core/mcp/model.ts";
import type { Credentials } from "./model.ts";

/** What the SDK works out before the user's visit, and needs again after it. */
export type Attempt = { page?: URL; verifier?: string; discovery?: OAuthDiscoveryState };

const isDocument = ({ clientId, clientSecret }: OAuthClient) => clientId?.startsWith("https://") && !clientSecret;

/**
 * An authorization server that has forgotten a client says so only to the user, on its own page. So a client that was
 * registered here serves for refreshing, and each sign-in registers a new one.
 */
export function forgetRegistration(given: OAuthClient, kept: Credentials): void {
  if (!given.clientId || isDocument(given)) kept.client = undefined;
}

/** The SDK's view of one attempt. Each discovers anew, since the server may have changed its issuer. */
export function providerFor(
  attempt: Attempt,
  given: OAuthClient,
  kept: Credentials,
  redirectUrl: string,
): OAuthClientProvider {
  const { clientId, clientSecret } = given;
  const registered = clientId && !isDocument(given) ? { client_id: clientId, client_secret: clientSecret } : undefined;
  return {
    redirectUrl,
    clientMetadata: {
      client_name: "Outshape",
      redirect_uris: [redirectUrl],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    clientMetadataUrl: isDocument(given) ? clientId : undefined,
    sdkLogger: {},
    state: () => randomBytes(24).toString("base64url"),
    clientInformation: () => kept.client ?? registered,
    saveClientInformation: (client) => void Object.assign(kept, { client }),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void Object.assign(kept, { tokens }),
    codeVerifier: () => attempt.verifier ?? "",
    saveCodeVerifier: (verifier) => void Object.assign(attempt, { verifier }),
    redirectToAuthorization: (page) => void Object.assign(attempt, { page }),
    discoveryState: () => attempt.discovery,
    saveDiscoveryState: (discovery) => void Object.assign(attempt, { discovery }),
    invalidateCredentials() {
      // After the visit the SDK would only complain of the missing client, and hide why the code was refused.
      if (attempt.page) return;
      kept.tokens = undefined;
      forgetRegistration(given, kept);
    },
  };
}
