const utf8 = (text: string) => new TextEncoder().encode(text);

const percentBytes = (text: string) =>
  Array.from(utf8(text), (byte) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`).join("");

/**
 * Percent-encodes all but RFC 3986's unreserved characters and `*`. With `allowReserved`, reserved characters and
 * existing escapes stay too, but for `#`, which would end the address.
 */
export const percentEncode = (text: string, allowReserved = false): string =>
  text.replace(allowReserved ? /%(?![0-9A-Fa-f]{2})|[^\w.~*%:/?[\]@!$&'()+,;=-]+/g : /[^\w.~*-]+/g, percentBytes);

export const base64Of = (text: string): string =>
  btoa(Array.from(utf8(text), (byte) => String.fromCharCode(byte)).join(""));

/** Undoes percent-encoding. A `%` that starts no escape stays, where `decodeURIComponent` would throw. */
export const percentDecode = (text: string): string =>
  new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get("") ?? "";

/** What HTTP allows as a method, a header's name or an authorization scheme. */
export const HTTP_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
