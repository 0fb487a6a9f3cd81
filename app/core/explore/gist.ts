const LONGEST_READ = 4_000;

/** A description as one line of plain words: links become their text, and tags and marks of emphasis go. */
export const gistOf = (markdown: string): string =>
  markdown
    .slice(0, LONGEST_READ)
    .replace(/\[([^[\]]*)\]\([^()\s]*\)/g, "$1")
    .replace(/<\/?(?:a|b|br|code|em|i|li|ol|p|strong|ul)\b[^<>]*>|`|\*\*/g, "")
    .replace(/\s+/g, " ")
    .trim();
