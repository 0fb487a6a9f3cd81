import { expect, test } from "vitest";
import { splitName, splitPath } from "./names.ts";

test.each([
  ["PetService_AddPet", "PetService", "PetService_", "AddPet"],
  ["repos/get", "repos", "repos/", "get"],
  ["petsInStore", "pets", "", "petsInStore"],
  ["pets_", "pets", "", "pets_"],
  ["io.k8s.v1.Pod", undefined, "io.k8s.v1.", "Pod"],
  ["List all.", undefined, "", "List all."],
])("the name %s in the group %s", (name, group, shared, own) => {
  expect(splitName(name, group)).toEqual([shared, own]);
});

test.each([
  ["/repos/{owner}/{repo}/pulls/{id}", "/repos/{owner}/{repo}", "/pulls/{id}"],
  ["/pets", "", "/pets"],
  ["newPet", "", "newPet"],
])("the path %s", (path, shared, own) => {
  expect(splitPath(path)).toEqual([shared, own]);
});
