import { LoaderCircle } from "lucide-react";

export function Spinner({ label = "Working" }: { label?: string }) {
  return <LoaderCircle role="img" aria-label={label} className="text-faint motion-safe:animate-spin" />;
}
