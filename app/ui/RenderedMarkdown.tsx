import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { rewriteFormattingTags } from "./formatting-tags.ts";

function Link({ href, children }: { href?: string; children?: ReactNode }) {
  // A relative address would lead into this page's own host, which the author never meant.
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href)) return children;
  return (
    <a href={href} target="_blank" rel="noreferrer noopener" className="link">
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: Link,
  img: ({ src, alt }) => <Link href={src}>{alt || "image"}</Link>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  h1: "h3",
  h2: "h3",
  h5: "h4",
  h6: "h4",
};

export const RenderedMarkdown = memo(function RenderedMarkdown({ text }: { text: string }) {
  return (
    <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
      {rewriteFormattingTags(text)}
    </ReactMarkdown>
  );
});
