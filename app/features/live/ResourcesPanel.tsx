import { Library } from "lucide-react";
import { useMemo, useState } from "react";
import type { Offer } from "../../core/mcp/offers.ts";
import { useLiveServer } from "../../state/live/live.ts";
import { fetchOffers } from "../../state/live/offers.ts";
import { useQuery } from "../../state/query.ts";
import { Badge } from "../../ui/Badge.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { SearchInput } from "../../ui/inputs.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import { VirtualList } from "../../ui/VirtualList.tsx";
import { OfferDetail, type Typed } from "./OfferDetail.tsx";

const keyOf = ({ kind, name, uri }: Offer) => `${kind} ${uri ?? name}`;

export function ResourcesPanel({ sourceId }: { sourceId: string }) {
  const server = useLiveServer(sourceId);
  const about = server?.phase === "connected" ? server.about : undefined;
  // What is chosen and typed outlasts a restart, and is shown with the offer as it is then.
  const [selectedKey, setSelectedKey] = useState<string>();
  const [typed, setTyped] = useState<Record<string, Typed>>({});
  const query = useQuery(
    () => about && fetchOffers(sourceId, about),
    [sourceId, Boolean(about), server?.listsRevision],
  );
  const [search, setSearch] = useState("");
  const selected = query.latest?.find((offer) => keyOf(offer) === selectedKey);
  const offers = useMemo(
    () => query.latest?.filter(({ name, uri = "" }) => `${name} ${uri}`.toLowerCase().includes(search.toLowerCase())),
    [query.latest, search],
  );

  if (!about) return <EmptyState icon={Library} title="The server is not connected" />;
  if (query.error)
    return (
      <EmptyState icon={Library} title="The lists could not be read">
        {query.error}
      </EmptyState>
    );
  if (!offers)
    return (
      <div className="m-auto">
        <Spinner />
      </div>
    );
  if (query.latest?.length === 0) return <EmptyState icon={Library} title="This server has no resources or prompts" />;
  return (
    <div className="flex min-h-0 flex-1">
      <div className="flex w-2/5 max-w-md flex-col border-r">
        <div className="toolbar">
          <SearchInput
            label="Search resources and prompts"
            className="flex-1"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
        </div>
        <VirtualList
          label="Resources and prompts"
          items={offers}
          keyOf={(_, index) => index}
          selectedIndex={selected ? offers.indexOf(selected) : -1}
          onSelect={(offer) => setSelectedKey(keyOf(offer))}
          renderItem={({ kind, name }) => (
            <div className="flex h-7 items-center justify-between gap-2 px-3">
              <span className="truncate font-mono text-xs">{name}</span>
              <Badge>{kind}</Badge>
            </div>
          )}
        />
      </div>
      {selected ? (
        <OfferDetail
          key={keyOf(selected)}
          sourceId={sourceId}
          offer={selected}
          typed={typed[keyOf(selected)] ?? {}}
          onType={(next) => setTyped({ ...typed, [keyOf(selected)]: next })}
        />
      ) : (
        <EmptyState title="Choose a resource or a prompt" />
      )}
    </div>
  );
}
