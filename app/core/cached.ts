type Cache<K, V> = { get(key: K): V | undefined; set(key: K, value: V): unknown };

/** What a map or weak map holds for a key, made and kept on first use. */
export function cached<K, V>(cache: Cache<K, V>, key: K, make: () => NoInfer<V>): V {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const made = make();
  cache.set(key, made);
  return made;
}

/** Remembers the result for each object, `undefined` included, for as long as that object lives. */
export function memo<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, { result: V }>();
  return (key) => cached(known, key, () => ({ result: compute(key) })).result;
}
