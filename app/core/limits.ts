/** The limits that `docs/limits.md` states. */
export const LIMITS = {
  /** Bytes in one description file or one reply. */
  bytes: 256 * 1024 * 1024,
  /** Levels of nesting in a description or a reply. */
  depth: 1000,
  /** Files in one description. */
  files: 20_000,
  /** Values that a YAML file may gain through aliases. */
  aliasedValues: 5_000_000,
  /** Milliseconds that judging one reply may take. */
  verdictMs: 10_000,
  /** Milliseconds that a call may take unless the user says otherwise. */
  callMs: 60_000,
} as const;

/** Reading a reply takes time whatever its schema, so a large one gets a second more for each 10 MB. */
export const verdictLimitMs = (bytes: number): number => LIMITS.verdictMs + 1000 * Math.round(bytes / 10e6);
