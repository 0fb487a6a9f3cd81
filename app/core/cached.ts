type Cache<K, V> = { get(key: K): V | undefined; set(key: K, value: V): unknown };

/** What a map or weak map holds for a key, made and kept on first use. */
export function cached<K, V>(cache: Cache<K, V>, key: K, make: () => NoInfer<V>): V {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const made = make();
  cache.set(key, made);
  return made;
}
