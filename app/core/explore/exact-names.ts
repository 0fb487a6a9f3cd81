// When typed words name a tool in full, for the search and for the list's filter.

export const plainQuery = (query: string): string => query.trim().toLowerCase().replace(/\s+/g, " ");

/** Its id and, for an operation, its route and its path, as `plainQuery` spells them. */
export const exactNames = ({ id, method, path }: { id: string; method?: string; path?: string }): string[] =>
  (path === undefined ? [id] : [id, `${method} ${path}`, path]).map((name) => name.toLowerCase());
