import { clsx } from "clsx";
import { lazy, Suspense } from "react";

const RenderedMarkdown = lazy(() => import("./RenderedMarkdown.tsx"));

/** Parsing runs on the main thread, so longer text is shown as it was written. */
const LONGEST_PARSED = 12_000;
const MARKUP = /[*_`[#|>~\\&\n]|:\/\//;

/** Text from a description: no raw HTML, no images, and links only to the web and to mail. */
export function Markdown({ text, className }: { text: string; className?: string }) {
  const plain = <p className="whitespace-pre-wrap">{text}</p>;
  return (
    <div className={clsx("markdown", className)}>
      {text.length > LONGEST_PARSED || !MARKUP.test(text) ? (
        plain
      ) : (
        <Suspense fallback={plain}>
          <RenderedMarkdown text={text} />
        </Suspense>
      )}
    </div>
  );
}
