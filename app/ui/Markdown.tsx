import { clsx } from "clsx";
import { lazyPart } from "./lazyPart.tsx";

const Plain = ({ text }: { text: string }) => <p className="whitespace-pre-wrap">{text}</p>;
const RenderedMarkdown = lazyPart(async () => (await import("./RenderedMarkdown.tsx")).RenderedMarkdown, Plain);

/** Parsing runs on the main thread, so longer text is shown as it was written. */
const LONGEST_PARSED = 12_000;
const MARKUP = /[*_`[#|<>~\\&\n]|:\/\//;

/** Text from a description: no raw HTML, no images, and links only to the web and to mail. */
export function Markdown({ text, className }: { text: string; className?: string }) {
  const Body = text.length > LONGEST_PARSED || !MARKUP.test(text) ? Plain : RenderedMarkdown;
  return (
    <div className={clsx("markdown", className)}>
      <Body text={text} />
    </div>
  );
}
