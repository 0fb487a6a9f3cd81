// A private certificate authority, made anew for each test run, so that no key is kept and none expires.
import { generateKeyPairSync, randomBytes, sign, X509Certificate } from "node:crypto";
import { isIP } from "node:net";

const DAY_MS = 86_400_000;

/** One DER value. */
function der(tag: number, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);
  const { length } = content;
  const size = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([tag, ...size]), content]);
}

const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
const objectId = (hex: string) => der(0x06, Buffer.from(hex, "hex"));
const nameOf = (name: string) => sequence(der(0x31, sequence(objectId("550403"), der(0x0c, Buffer.from(name)))));
const timeOf = (ms: number) => der(0x18, Buffer.from(new Date(ms).toISOString().replace(/[-:T]|\.\d+/g, "")));
const hostOf = (host: string) =>
  isIP(host) ? der(0x87, Buffer.from(host.split(".").map(Number))) : der(0x82, Buffer.from(host));

const ECDSA_SHA256 = sequence(objectId("2a8648ce3d040302"));
const IS_AUTHORITY = sequence(objectId("551d13"), der(0x04, sequence(der(0x01, Buffer.from([255])))));
const newKeys = () => generateKeyPairSync("ec", { namedCurve: "P-256" });

export function createAuthority() {
  const own = newKeys();

  function certify(subject: string, { publicKey }: typeof own, extension: Buffer, days: number): string {
    const body = sequence(
      der(0xa0, der(0x02, Buffer.from([2]))),
      der(0x02, Buffer.from([1]), randomBytes(8)),
      ECDSA_SHA256,
      nameOf("Test authority"),
      sequence(timeOf(Date.now() - 2 * DAY_MS), timeOf(Date.now() + days * DAY_MS)),
      nameOf(subject),
      publicKey.export({ type: "spki", format: "der" }),
      der(0xa3, sequence(extension)),
    );
    const signature = der(0x03, Buffer.from([0]), sign("sha256", body, own.privateKey));
    return new X509Certificate(sequence(body, ECDSA_SHA256, signature)).toString();
  }

  return {
    ca: certify("Test authority", own, IS_AUTHORITY, 1),
    /** A server's key and certificate. With `days` below zero it has expired. */
    issue(hosts: string[], days = 1) {
      const keys = newKeys();
      const names = sequence(objectId("551d11"), der(0x04, sequence(...hosts.map(hostOf))));
      return {
        key: keys.privateKey.export({ type: "pkcs8", format: "pem" }),
        cert: certify("Test", keys, names, days),
      };
    },
  };
}
