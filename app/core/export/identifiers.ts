/** `list_repos` and `io.k8s.Pod` become `ListRepos` and `IoK8sPod`. */
export function typeName(name: string): string {
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .split(/[^A-Za-z\d]+/);
  const joined = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  return /^[A-Z]/.test(joined) ? joined : `Type${joined}`;
}

/** Globals that generated code relies on, which a type of the same name would hide. */
export const GLOBALS = ["Array", "JSON", "NoInfer", "Object", "Promise", "Record", "RegExp", "Symbol"];
