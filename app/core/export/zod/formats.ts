// Zod's own checks of these formats refuse valid text: z.uuid() wants a version, z.email() no "=", z.url() a host.

const TIME = String.raw`([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?([Zz]|[+-]([01]\d|2[0-3]):[0-5]\d)`;
const POINTER = "(\\/([^~/]|~[01])*)*";

/** The formats whose Zod check accepts just what the format does. */
export const EXACT_FORMATS = new Map([
  ["date", "z.iso.date()"],
  ["uuid", 'z.guid().meta({ format: "uuid" })'],
  ["ipv4", "z.ipv4()"],
  ["json-pointer", `z.stringFormat("json-pointer", /^${POINTER}$/)`],
]);

/** The outlines of other formats. Each takes in all valid text, and some that is not. */
export const OUTLINES = new Map([
  ["date-time", String.raw`/^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])[Tt]${TIME}$/`],
  ["time", `/^${TIME}$/`],
  ["duration", String.raw`/^P[\dYMWDTHS]+$/`],
  ["email", "/^.+@[^@]+$/"],
  ["hostname", "/^[A-Za-z\\d][A-Za-z\\d.-]*$/"],
  ["ipv6", "/^[\\dA-Fa-f]*:[\\dA-Fa-f:.]+$/"],
  ["uri", "/^[A-Za-z][A-Za-z\\d+.-]*:[!-~]*$/"],
  ["uri-reference", "/^[!-~]*$/"],
]);
