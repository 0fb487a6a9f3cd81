// OAuth 2's client credentials grant.
import { formText } from "../../app/core/call/body.ts";
import { base64Of, percentEncode } from "../../app/core/call/encode.ts";
import type { Grant, Pair } from "../../app/core/call/model.ts";
import { tryParseJson } from "../../app/core/json/text.ts";
import { asObject, asText, type JsonObject } from "../../app/core/json/value.ts";
import { Problem } from "../../app/core/problem.ts";
import { collect } from "./collect.ts";
import { contentOf, exchange } from "./http-exchange.ts";
import { explainNetworkFailure } from "./network-failure.ts";

const EXPIRY_MARGIN_MS = 30_000;
const tokens = new Map<string, { token: string; until: number }>();
const keyOf = (grant: Grant) => JSON.stringify(grant);

export const forgetToken = (grant: Grant): boolean => tokens.delete(keyOf(grant));

export async function accessToken(grant: Grant, signal: AbortSignal): Promise<string> {
  const kept = tokens.get(keyOf(grant));
  if (kept && Date.now() < kept.until) return kept.token;
  let { status, answer } = await ask(grant, "header", signal);
  // The standard says that every server takes the header, but some take only the body.
  if (status === 400 || status === 401) ({ status, answer } = await ask(grant, "body", signal));
  const token = asText(answer.access_token);
  if (status !== 200 || !token) {
    const words = [answer.error, answer.error_description].map(asText).filter(Boolean).join(": ");
    const host = new URL(grant.tokenUrl).host;
    throw new Problem(`${host} gave no access token. It answered ${status}${words && ` (${words})`}.`);
  }
  tokens.set(keyOf(grant), { token, until: Date.now() + Number(answer.expires_in ?? 0) * 1000 - EXPIRY_MARGIN_MS });
  return token;
}

async function ask({ tokenUrl, clientId, clientSecret, scopes }: Grant, via: "header" | "body", signal: AbortSignal) {
  const fields: JsonObject = {
    grant_type: "client_credentials",
    ...(scopes.length > 0 && { scope: scopes.join(" ") }),
  };
  const headers: Pair[] = [
    ["Content-Type", "application/x-www-form-urlencoded"],
    ["Accept", "application/json"],
  ];
  if (via === "body") Object.assign(fields, { client_id: clientId, client_secret: clientSecret });
  else
    headers.push(["Authorization", `Basic ${base64Of(`${percentEncode(clientId)}:${percentEncode(clientSecret)}`)}`]);
  try {
    const response = await exchange(
      { method: "POST", url: tokenUrl, headers, body: Buffer.from(formText(fields)) },
      signal,
    );
    const chunks: Buffer[] = [];
    await collect(await contentOf(response), chunks, 2 ** 20);
    return { status: response.statusCode, answer: asObject(tryParseJson(Buffer.concat(chunks).toString())) };
  } catch (error) {
    throw new Problem(`No access token could be had. ${explainNetworkFailure(error, tokenUrl).message}`);
  }
}
