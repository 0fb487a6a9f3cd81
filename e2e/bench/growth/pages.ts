import { heapOf } from "../heap.ts";
import { option, withOutshape } from "../outshape.ts";
import { MCP_SERVER } from "../setting.ts";
import type { Tab } from "../tab.ts";
import { description, range, toolList, wideTool, write, writeSplit } from "./inputs.ts";
import type { Job } from "./job.ts";

type Source = (folder: string, size: number) => string[];

/** `listedAt` is when the list showed. It gives the time of its work. */
type Work = (tab: Tab, listedAt: number, size: number) => Promise<number>;

const page = (id: string, size: number, unit: string, source: Source, work: Work): Job => ({
  id,
  size,
  unit,
  prepare(folder, size) {
    const args = source(folder, size);
    return (setting) =>
      withOutshape(setting, args, async (tab, address) => {
        const time = await work(tab, await tab.visit(address, option()), size);
        await tab.settle();
        return { time, heap: await heapOf(tab.page) };
      });
  },
});

const file =
  (name: string, make: (size: number) => unknown): Source =>
  (folder, size) => [write(folder, name, make(size))];

const listed: Work = async (_, listedAt) => listedAt;
const tabNamed = (text: string) => ({ selector: '[role="tab"]', text });

const form: Work = (tab) => tab.timeClick(option(), { selector: '[aria-label="Playground"]', text: "argument_0" });

const portability: Work = (tab) =>
  tab.timeClick(tabNamed("Portability"), { selector: '[role="tabpanel"] tr', text: "get_0" });

const types: Work = async (tab) => {
  await tab.click(option());
  return tab.timeClick(tabNamed("Types"), { selector: '[role="tabpanel"]', text: "export " });
};

const counted = (runs: number) => ({
  selector: '[role="tabpanel"] .toolbar',
  text: `${runs.toLocaleString("en")} run`,
});

const history: Work = async (tab, _, size) => {
  await tab.click(option("few_rows"));
  await tab.click(tabNamed("History"));
  const run = { selector: '[aria-label="Playground"] button[aria-disabled="false"]:enabled', text: "Run" };
  for (const done of range(size)) {
    await tab.seen(run);
    await tab.page.keyboard.press("ControlOrMeta+Enter");
    await tab.seen(counted(done + 1));
  }
  await tab.settle();
  await tab.page.reload({ waitUntil: "commit" });
  await tab.click(tabNamed("History"));
  return tab.seen(counted(size));
};

export const PAGES: Job[] = [
  page("page-json", 1000, "operations", file("api.json", description), listed),
  page("page-yaml", 1000, "operations", file("api.yaml", description), listed),
  page("page-files", 300, "files", (folder, size) => [writeSplit(folder, size)], listed),
  page("page-portability", 1000, "tools", file("tools.json", toolList), portability),
  page("page-types", 1000, "operations", file("api.json", description), types),
  page("page-form", 500, "arguments", file("tools.json", wideTool), form),
  page("page-history", 100, "runs", () => ["--", ...MCP_SERVER], history),
];
