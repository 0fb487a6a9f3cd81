// Which proxy a request goes through. The variables mean what they mean to curl, but loopback is always direct.
import { BlockList, isIP } from "node:net";
import { base64Of, percentDecode } from "../../app/core/call/encode.ts";
import { ProxyError } from "./network-failure.ts";
import type { Environment } from "./process-environment.ts";

const variable = (env: Environment, name: string) => (env[name.toLowerCase()] || env[name] || "").trim();

/** Without the brackets of an IPv6 address, or the dot that may end a name. */
export const hostOf = ({ hostname }: URL): string => hostname.replace(/^\[|[\].]$/g, "");

export const portOf = ({ port, protocol }: URL): number => Number(port || (protocol === "https:" ? 443 : 80));

/** Whether an address is in a range such as `10.0.0.0/8`, or is that one address. */
function isInRange(address: string, range: string): boolean {
  const familyOf = (text: string) => (isIP(text) === 6 ? "ipv6" : "ipv4");
  const [start = "", bits] = range.split("/");
  const most = isIP(start) === 6 ? 128 : 32;
  if (!isIP(address) || !isIP(start) || !/^\d+$/.test(bits ?? "0") || Number(bits) > most) return false;
  const list = new BlockList();
  list.addSubnet(start, Number(bits ?? most), familyOf(start));
  return list.check(address, familyOf(address));
}

export function isLoopback(url: URL): boolean {
  const host = hostOf(url);
  return /(^|\.)localhost$/.test(host) || ["127.0.0.0/8", "::1", "0.0.0.0", "::"].some((each) => isInRange(host, each));
}

function isExempt(url: URL, entry: string): boolean {
  const host = hostOf(url);
  const [, name = entry, port] = /^\[(.*)\](?::(\d+))?$/.exec(entry) ?? /^([^:]*):(\d+)$/.exec(entry) ?? [];
  if (port && Number(port) !== portOf(url)) return false;
  if (name === "*") return true;
  return isIP(host) ? isInRange(host, name) : `.${host}`.endsWith(`.${name.replace(/^\*?\.|\.$/g, "")}`);
}

export function proxyFor(url: URL, env: Environment = process.env): URL | undefined {
  const name = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const given = variable(env, name);
  if (!given || isLoopback(url)) return undefined;
  const exempt = variable(env, "NO_PROXY").toLowerCase();
  if (exempt.match(/[^\s,]+/g)?.some((entry) => isExempt(url, entry))) return undefined;
  const address = given.includes("://") ? given : `http://${given}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address);
  // The value may hold a password.
  throw new ProxyError(`${name} must be an http or https address.`);
}

export function proxyHeaders({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { "Proxy-Authorization": `Basic ${base64Of(percentDecode(`${username}:${password}`))}` };
}
