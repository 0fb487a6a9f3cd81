// RFC 3339, section 5.6 and appendix A.

const DATE = String.raw`\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])`;
const CLOCK = String.raw`(?:[01]\d|2[0-3]):[0-5]\d`;
const TIME = String.raw`${CLOCK}:(?:[0-5]\d|60)(?:\.\d+)?(?:[Zz]|[+-]${CLOCK})`;
const [DATE_FORM, TIME_FORM, DATE_TIME_FORM] = [DATE, TIME, `${DATE}[Tt]${TIME}`].map(
  (form) => new RegExp(`^${form}$`),
) as [RegExp, RegExp, RegExp];

const twoDigits = (text: string, at: number) => (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;

function monthHasDay(date: string): boolean {
  const day = twoDigits(date, 8);
  return day <= 28 || new Date(`${date.slice(0, 10)}T00:00:00Z`).getUTCDate() === day;
}

/** A leap second comes only in the last minute of a day in UTC. */
function minuteHasSecond(text: string, at: number): boolean {
  if (twoDigits(text, at + 6) < 60) return true;
  const minutes = (from: number) => twoDigits(text, from) * 60 + twoDigits(text, from + 3);
  const offset = /z$/i.test(text) ? 0 : minutes(text.length - 5) * (text.at(-6) === "-" ? -1 : 1);
  return (minutes(at) - offset + 1) % 1440 === 0;
}

export const isDate = (text: string): boolean => DATE_FORM.test(text) && monthHasDay(text);
export const isTime = (text: string): boolean => TIME_FORM.test(text) && minuteHasSecond(text, 0);
export const isDateTime = (text: string): boolean =>
  DATE_TIME_FORM.test(text) && monthHasDay(text) && minuteHasSecond(text, 11);

/** Units come in a row: hours may be followed by minutes, but not at once by seconds. */
const inRow = (a: string, b: string, c: string) =>
  String.raw`(?:\d+${a}(?:\d+${b}(?:\d+${c})?)?|\d+${b}(?:\d+${c})?|\d+${c})`;
const DURATION_TIME = `T${inRow("H", "M", "S")}`;

export const DURATION = new RegExp(
  String.raw`^P(?:${inRow("Y", "M", "D")}(?:${DURATION_TIME})?|${DURATION_TIME}|\d+W)$`,
);
