/** A secret's place in a text. */
export type Span = {
  start: number;
  end: number;
  /** The secret, decoded. */
  value: string;
  /** Of its field, where it has one. */
  name?: string;
  /** Set where JSON has no quotes around it, as for a number: the quote to put there. */
  quote?: string;
  /** A word that is a secret only by what surrounds it. Elsewhere it is just that word. */
  isWord?: boolean;
  /** Written after the mask, to keep two masked keys of one object apart. */
  suffix?: string;
};

export type Finder = (text: string) => Span[];

/** The text with each span replaced. Spans that overlap count as one, so that nothing is left of either. */
export function replaceSpans(text: string, spans: Span[], replace: (span: Span) => string): string {
  if (spans.length === 0) return text;
  const joined: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = joined.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else joined.push({ ...span });
  }
  const parts = joined.map((span, at) => text.slice(joined[at - 1]?.end ?? 0, span.start) + replace(span));
  return parts.join("") + text.slice(joined.at(-1)?.end);
}
