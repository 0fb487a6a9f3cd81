/** `list_repos` and `io.k8s.Pod` become `ListRepos` and `IoK8SPod`, which the TypeScript generator keeps as they are. */
export function typeName(name: string): string {
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .split(/[^A-Za-z\d]+|(?<=\d)(?=[a-z])/);
  const joined = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  return /^[A-Z]/.test(joined) ? joined : `Type${joined}`;
}

/** Globals that a type of the same name would hide. Generated code relies on them, or the generator avoids them. */
export const GLOBALS = ["Array", "JSON", "Map", "NoInfer", "Object", "Promise", "Record", "RegExp", "Set", "Symbol"];
