/** Windows keeps these for devices, whatever follows a dot. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
const LONGEST = 200;

/** Only what every file system, shell and `go:embed` takes as it is. */
function safeStem(name: string): string {
  const stem = name
    .replace(/[^\w.-]+/g, "_")
    .replace(/^[.-]|\.$|\.(?=\.)/g, "_")
    .slice(0, LONGEST);
  return stem === "" || DEVICE.test(stem) ? `_${stem}` : stem;
}

/** Depends on the name alone, so that a file keeps its name when others come and go. */
export function shortHash(name: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < name.length; index++) hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** A file name for each name, sorted by name. No two are the same, even on a disk that ignores case. */
export function fileNames(names: Iterable<string>, reserved: string[] = []): Map<string, string> {
  const sorted = [...names].sort();
  const taken = new Set(reserved);
  const stems = new Map<string, string>();
  // Names that need no change choose first.
  for (const name of [...sorted.filter((name) => safeStem(name) === name), ...sorted]) {
    if (stems.has(name)) continue;
    let stem = safeStem(name);
    while (taken.has(stem.toLowerCase())) stem = `${stem}-${shortHash(name)}`;
    taken.add(stem.toLowerCase());
    stems.set(name, stem);
  }
  return new Map(sorted.map((name) => [name, `${stems.get(name)}.json`]));
}
