import type { ReplyHead } from "./model.ts";

/** The value of an HTTP reply's header. Repeated ones are joined, as HTTP joins them. */
export function headerOf(head: ReplyHead, name: string): string | undefined {
  const found = head.kind === "http" ? head.headers.filter(([key]) => key.toLowerCase() === name.toLowerCase()) : [];
  return found.length > 0 ? found.map(([, value]) => value).join(", ") : undefined;
}

export const mediaTypeOf = (head: ReplyHead): string | undefined =>
  head.kind === "pasted" ? head.mediaType : headerOf(head, "content-type");
