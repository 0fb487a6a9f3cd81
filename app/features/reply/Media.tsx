import { Download } from "lucide-react";
import { useEffect, useState } from "react";
import { byteSize } from "../../core/text/units.ts";
import { Button } from "../../ui/Button.tsx";
import { download } from "../../ui/download.ts";

const TEXTUAL = /^text\/|[/+](json|xml|yaml|javascript|x-www-form-urlencoded|jsonl|ndjson|json-seq)$|x-(ndjson|yaml)$/;
const PLAYABLE = /^(image|audio|video)\/[\w.+-]+$/;
const EXTENSIONS = new Map([
  ["plain", "txt"],
  ["mpeg", "mp3"],
  ["octet-stream", "bin"],
]);

export const isBinary = (mediaType: string | undefined): boolean =>
  mediaType !== undefined && (PLAYABLE.test(mediaType) || !TEXTUAL.test(mediaType));

/** The name comes from us and the extension from a short list of safe ones, so a server cannot name a program. */
export function fileNameFor(name: string, mediaType = "text/plain"): string {
  const subtype = mediaType
    .replace(/^.*\/(x-)?/, "")
    .replace("svg+xml", "svg")
    .replace(/^.*\+/, "");
  const known = /^(json|jsonl|ndjson|xml|yaml|csv|pdf|zip|gzip|tar|png|jpeg|gif|webp|avif|svg|wav|ogg|flac|mp4|webm)$/;
  return `${name}.${EXTENSIONS.get(subtype) ?? (known.test(subtype) ? subtype : mediaType.startsWith("text/") ? "txt" : "bin")}`;
}

/** An SVG under a `blob:` address would run its scripts as this page if opened in a tab; `data:` has no origin. */
function useAddress(data: Blob, type: string | undefined): string | undefined {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    if (!type) return;
    const typed = new Blob([data], { type });
    if (type.endsWith("xml")) {
      const reader = new FileReader();
      reader.onload = () => setAddress(String(reader.result));
      reader.readAsDataURL(typed);
      return () => reader.abort();
    }
    const created = URL.createObjectURL(typed);
    setAddress(created);
    return () => URL.revokeObjectURL(created);
  }, [data, type]);
  return type && address;
}

/** Bytes: shown where the browser can show them, and always offered as a file. */
export function Media({ data, mediaType, name }: { data: Blob; mediaType?: string; name: string }) {
  const type = mediaType?.split(";")[0]?.trim().toLowerCase();
  const kind = type && PLAYABLE.exec(type)?.[1];
  const address = useAddress(data, kind && type);
  const [broken, setBroken] = useState<string>();
  const shared = { src: address, onError: () => setBroken(address) };
  const isShown = address !== undefined && broken !== address;
  return (
    <div className="flex flex-col items-start gap-2">
      {isShown && kind === "image" && (
        <img {...shared} alt={`${name} (${type})`} className="max-h-80 max-w-full rounded border bg-canvas" />
      )}
      {isShown && kind === "audio" && (
        <audio {...shared} controls aria-label="The reply's audio" className="h-9 w-full" />
      )}
      {isShown && kind === "video" && (
        <video {...shared} controls aria-label="The reply's video" className="max-h-80 max-w-full" />
      )}
      {address && !isShown && <p className="text-warning text-xs">The browser cannot read these bytes as {type}.</p>}
      <div className="flex max-w-full items-center gap-2 text-muted text-xs">
        <Button
          size="sm"
          icon={Download}
          onClick={() => download(fileNameFor(name, type ?? "application/octet-stream"), data)}
        >
          Download
        </Button>
        <span className="truncate">{[type, byteSize(data.size)].filter(Boolean).join(" · ")}</span>
      </div>
    </div>
  );
}
