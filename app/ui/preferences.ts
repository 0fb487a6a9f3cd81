const keyOf = (name: string) => `outshape.v1.${name}`;

/** The theme and the sizes of panes. They are needed before the first paint, and losing them loses no work. */
export const preferences = {
  getItem(name: string): string | null {
    try {
      return localStorage.getItem(keyOf(name));
    } catch {
      return null;
    }
  },
  setItem(name: string, value: string): void {
    try {
      localStorage.setItem(keyOf(name), value);
    } catch {
      // With storage blocked or full, the choice lasts until the page is reloaded.
    }
  },
};
