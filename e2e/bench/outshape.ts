import { ENTRY, launch } from "../support/launch.ts";
import { heapOf } from "./heap.ts";
import { bytesIn, installedOutshape } from "./packages.ts";
import {
  emptyFolder,
  type Figures,
  GITHUB,
  LAST_ROW,
  MCP_SERVER,
  type Setting,
  type ToolName,
  timeCommand,
} from "./setting.ts";
import { Tab } from "./tab.ts";

export const option = (text?: string) => ({ selector: '[role="listbox"] [role="option"]', text });

type Work = (tab: Tab, address: string, started: number) => Promise<Figures>;

export function withOutshape(setting: Setting, args: string[], work: Work): Promise<Figures> {
  return Tab.use(setting.browser, async (tab) => {
    const started = performance.now();
    const outshape = await launch(emptyFolder(setting), args);
    try {
      return { ...(await work(tab, outshape.address, started)), longestTask: await tab.ask("longestTask") };
    } finally {
      await outshape.stop();
    }
  });
}

/** As with the peers, the server is up and idle before the navigation starts. `time` is until the list shows. */
const withDescription = (setting: Setting, file: string, work: (tab: Tab, time: number) => Promise<Figures>) =>
  withOutshape(setting, [file], async (tab, address) => {
    await tab.settle();
    return work(tab, await tab.visit(address, option()));
  });

export const outshapeOperations = (setting: Setting, description: string) =>
  withDescription(setting, description, async (tab, time) => {
    await tab.settle();
    return { time };
  });

export const outshapeSchema = (setting: Setting) =>
  withDescription(setting, GITHUB.file(setting), async (tab) => {
    await tab.click({ selector: "#list-filter" });
    await tab.page.keyboard.insertText(GITHUB.operationId);
    const field = { selector: '[role="treeitem"]', text: GITHUB.responseField };
    return { time: await tab.timeClick(option(GITHUB.operationId), field) };
  });

async function search(tab: Tab, type: (text: string) => Promise<void>): Promise<number> {
  await tab.page.keyboard.press("ControlOrMeta+k");
  await tab.seen({ selector: "dialog input:focus" });
  await type(GITHUB.searchedField);
  return tab.seen({ selector: 'dialog [aria-busy="false"] [role="option"]', text: GITHUB.searchedField });
}

export const outshapeSearch = (setting: Setting) =>
  withDescription(setting, GITHUB.file(setting), async (tab) => ({
    time: await search(tab, (text) => tab.page.keyboard.insertText(text)),
  }));

/** Scrolls the list, types in its filter, scrolls a large tree, and searches key by key. */
export const outshapeUse = (setting: Setting) =>
  withDescription(setting, GITHUB.file(setting), async (tab) => {
    const { keyboard, mouse } = tab.page;
    const type = (text: string) => keyboard.type(text, { delay: 60 });
    const scrollAfterClicking = async (selector: string) => {
      await tab.click({ selector });
      for (let turn = 0; turn < 40; turn++) await mouse.wheel(0, 400);
    };
    await scrollAfterClicking(option().selector);
    await tab.click({ selector: "#list-filter" });
    await type("pulls/get");
    await keyboard.press("Enter");
    await tab.seen({ selector: '[role="treeitem"]', text: "diff_url" });
    await scrollAfterClicking('[role="treeitem"]');
    await search(tab, type);
    return {};
  });

export const outshapeStart = (setting: Setting) =>
  withOutshape(setting, ["--", ...MCP_SERVER], async (tab, address, started) => {
    await tab.visit(address, option("many_rows"));
    return { time: performance.now() - started, script: await tab.ask("scriptAtFirstPaint") };
  });

export const outshapeReply = (setting: Setting) =>
  withOutshape(setting, ["--", ...MCP_SERVER], async (tab, address) => {
    await tab.visit(address, option("many_rows"));
    await tab.click(option("many_rows"));
    const playground = '[aria-label="Playground"]';
    const shown = `${playground}:has([aria-label="Reply"] [role="treeitem"]) [aria-label="Verdict"]`;
    const time = await tab.timeClick(
      { selector: `${playground} button`, text: "Run" },
      { selector: shown, text: "Valid" },
    );
    await tab.settle();
    return { time, heap: await heapOf(tab.page) };
  });

export const outshapeCall = (setting: Setting, tool: ToolName) =>
  timeCommand(
    [ENTRY, "call", "--tool", tool, "--json", "--", ...MCP_SERVER],
    { ...process.env, OUTSHAPE_DATA: emptyFolder(setting) },
    LAST_ROW[tool],
  );

export const outshapeSize = async ({ temporary }: Setting): Promise<Figures> => ({
  size: bytesIn(installedOutshape(temporary)),
});
