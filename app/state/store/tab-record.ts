/** Plain JSON that outlasts a reload and that no other tab sees. Blocked or full storage only costs the copy. */
export function tabRecord<T>(name: string, hasShape: (value: unknown) => boolean = () => true) {
  const key = `outshape.${name}.1`;
  return {
    read(): T | undefined {
      try {
        const value = JSON.parse(sessionStorage.getItem(key) ?? "");
        return hasShape(value) ? value : undefined;
      } catch {
        return undefined;
      }
    },
    write(value: T): void {
      try {
        sessionStorage.setItem(key, JSON.stringify(value));
      } catch {
        // The store proper tells the user when it cannot save.
      }
    },
  };
}
