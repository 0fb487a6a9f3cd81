import { expect, test } from "vitest";
import { PETS } from "../testing/pets.ts";
import { openTab } from "../testing/tab.ts";

test("Back and Forward pass over the steps in a closed source", async () => {
  const tab = await openTab();
  const kept = await tab.openText("kept.json", PETS);
  tab.navigate({ tool: "addPet" });
  const closed = await tab.openText("closed.json", PETS);
  for (const schema of ["A", "B", "C"]) tab.navigate({ schema });
  tab.selectSource(kept);
  await tab.closeSource(closed);
  tab.navigate({ schema: "Pet" });

  const go = (steps) => {
    history.go(steps);
    const { source, tool, schema } = tab.useSelection.getState();
    expect(source).toBe(kept);
    return tool ?? schema ?? "overview";
  };
  expect([-1, -1, 1, 1].map(go)).toEqual(["addPet", "overview", "addPet", "Pet"]);
});
