import { clsx } from "clsx";
import { useState } from "react";
import { plural } from "../../core/text/phrases.ts";
import { useQuery } from "../../state/query.ts";
import { Button } from "../../ui/Button.tsx";
import { ScrollRegion } from "../../ui/ScrollRegion.tsx";
import { BlockView } from "./BlockView.tsx";
import type { Judged } from "./useJudged.ts";

const AT_ONCE = 20;

/** The `content` of an MCP result: text, images, audio, resource links and embedded resources. */
export function ContentBlocks({ judged, className }: { judged: Judged; className: string }) {
  const [most, setMost] = useState(AT_ONCE);
  const { blocks } = judged.summary;
  const indexes = Array.from({ length: Math.min(blocks, most) }, (_, index) => index);
  return (
    <ScrollRegion label="Content" className={clsx("min-h-0 divide-y overflow-y-auto", className)}>
      {indexes.map((index) => (
        <Block key={index} judged={judged} index={index} />
      ))}
      {blocks > most && (
        <Button variant="ghost" size="sm" className="m-1.5" onClick={() => setMost(most + AT_ONCE)}>
          Show more ({plural(blocks - most, "block")} left)
        </Button>
      )}
    </ScrollRegion>
  );
}

function Block({ judged, index }: { judged: Judged; index: number }) {
  const { latest: block, error } = useQuery(() => judged.ask.block(index), [judged, index]);
  if (!block) return error ? <p className="px-3 py-2 text-danger text-xs">{error}</p> : null;
  return <BlockView block={block} name={`content-${index + 1}`} />;
}
