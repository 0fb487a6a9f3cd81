import { ExternalLink } from "lucide-react";
import { isWebAddress } from "../../core/wire/address.ts";
import { Notice } from "../../ui/Notice.tsx";

/** An address that a server wants visited: shown whole with its host set apart, and opened only by a click. */
export function OutsideLink({ url, label }: { url: string; label: string }) {
  if (!isWebAddress(url) || !URL.canParse(url)) {
    return <Notice tone="danger">This is no http or https address, so it is not opened: {url.slice(0, 300)}</Notice>;
  }
  const { href, protocol, host, pathname, search, hash } = new URL(url);
  return (
    <>
      <p className="code-block break-all text-muted">
        {protocol}
        {"//"}
        <strong className="text-ink">{host}</strong>
        {pathname + search + hash}
      </p>
      <a
        href={href}
        target="_blank"
        rel="noopener noreferrer"
        data-autofocus
        className="inline-flex h-7 shrink-0 items-center gap-1.5 self-start rounded-md bg-primary px-2.5 font-medium text-white outline-offset-1 hover:brightness-110"
      >
        <ExternalLink aria-hidden />
        {label}
      </a>
    </>
  );
}
