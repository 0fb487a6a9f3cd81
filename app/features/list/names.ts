/**
 * Splits a name into the start that its neighbours share, which gives way when room is short, and the rest:
 * `PetService_` and `AddPet`, or `io.k8s.api.core.v1.` and `Pod`.
 */
export function splitName(name: string, group = ""): [shared: string, own: string] {
  const afterGroup = group !== "" && name.startsWith(group) && /^[_/.:-]./.test(name.slice(group.length));
  const cut = afterGroup ? group.length + 1 : name.slice(0, -1).lastIndexOf(".") + 1;
  return [name.slice(0, cut), name.slice(cut)];
}

/** The same for a path, whose last two segments tell the most. */
export function splitPath(path: string): [shared: string, own: string] {
  const cut = Math.max(0, path.lastIndexOf("/", path.lastIndexOf("/") - 1));
  return [path.slice(0, cut), path.slice(cut)];
}
