import { connect } from "node:net";
import type { Finding } from "../../../app/core/model.ts";
import { hostOf, isLoopback, portOf } from "../http-proxy.ts";
import { explainNetworkFailure } from "../network-failure.ts";

const EVERY_MS = 1500;

/**
 * A stateless server holds no stream open, so nothing tells when it stops. For one on this machine, this looks whether
 * its port still listens, and sends nothing. A TLS server would log each look as a failed handshake, so it gets none.
 */
export function followPort(url: URL, tell: (trouble?: Finding) => void): () => void {
  if (url.protocol !== "http:" || !isLoopback(url)) return () => {};
  const timer = setInterval(() => {
    const socket = connect({ host: hostOf(url), port: portOf(url) }, () => {
      socket.destroy();
      tell();
    });
    socket.unref().on("error", (error) => tell({ ...explainNetworkFailure(error, url), severity: "error" }));
  }, EVERY_MS).unref();
  return () => clearInterval(timer);
}
