import type { SchemaRef } from "../../core/explore/names.ts";
import type { FieldDetails } from "../../core/explore/row.ts";
import { useQuery } from "../../state/query.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { explorer } from "../../state/view/explore.ts";

/** All about one row. The last row's details stay until the next arrive, so that moving does not flicker. */
export function useDetails(subject: SchemaRef | undefined, key: string | undefined): FieldDetails | undefined {
  const revision = useDocument(subject?.sourceId)?.revision;
  return useQuery(
    () => (subject && key !== undefined ? explorer.details(subject, key) : undefined),
    [subject, key, revision],
  ).latest;
}
