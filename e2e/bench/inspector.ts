import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { heapOf } from "./heap.ts";
import { bytesIn, installed, PACKAGES } from "./packages.ts";
import {
  emptyFolder,
  type Figures,
  LAST_ROW,
  MCP_SERVER,
  type Setting,
  type ToolName,
  timeCommand,
} from "./setting.ts";
import { Tab } from "./tab.ts";

function launcherOf({ scratch }: Setting): string {
  if (Number.parseInt(process.versions.node, 10) < 22) throw new Error("MCP Inspector needs Node 22 or later.");
  return join(
    installed(scratch, PACKAGES.inspector),
    "@modelcontextprotocol/inspector/clients/launcher/build/index.js",
  );
}

const environment = (home: string) => ({
  ...process.env,
  HOME: home,
  USERPROFILE: home,
  HOST: "127.0.0.1",
  MCP_AUTO_OPEN_ENABLED: "false",
  MCP_INSPECTOR_SECRET_STORE: "memory",
});

const TOOL = { selector: "button.list-item", text: "many_rows" };

/** Starts Inspector and goes as far as its list of tools, which takes two clicks. `time` is how long that took. */
function withTools(setting: Setting, work: (tab: Tab, time: number) => Promise<Figures>): Promise<Figures> {
  const [launcher, home] = [launcherOf(setting), emptyFolder(setting)];
  const catalog = join(home, "mcp.json");
  const [command, ...args] = MCP_SERVER;
  writeFileSync(catalog, JSON.stringify({ mcpServers: { rows: { command, args } } }));

  return Tab.use(setting.browser, async (tab) => {
    const started = performance.now();
    const child = spawn(process.execPath, [launcher, "--web", "--catalog", catalog], { env: environment(home) });
    const closed = once(child, "close");
    try {
      const address = await new Promise<string>((resolve, reject) => {
        let printed = "";
        const onText = (chunk: Buffer) => {
          printed += chunk;
          const found = /http:\S+TOKEN=\w+(?=\s)/.exec(printed);
          if (found) resolve(found[0]);
        };
        child.stdout.on("data", onText);
        child.stderr.on("data", onText);
        child.on("close", () => reject(new Error(`Inspector ended: ${printed}`)));
      });
      const connect = { selector: ".mantine-Switch-body" };
      await tab.visit(address, connect);
      await tab.click(connect);
      await tab.click({ selector: ".mantine-SegmentedControl-label", text: "Tools" });
      await tab.seen(TOOL);
      return await work(tab, performance.now() - started);
    } finally {
      child.kill();
      await closed;
    }
  });
}

export const inspectorStart = (setting: Setting) =>
  withTools(setting, async (tab, time) => ({
    time,
    longestTask: await tab.ask("longestTask"),
    script: await tab.ask("scriptAtFirstPaint"),
  }));

export const inspectorReply = (setting: Setting) =>
  withTools(setting, async (tab) => {
    await tab.click(TOOL);
    const run = { selector: "button", text: "Execute Tool" };
    const time = await tab.timeClick(run, { selector: ".ace_line", text: "repository-0" });
    await tab.settle();
    return { time, longestTask: await tab.ask("longestTask"), heap: await heapOf(tab.page) };
  });

export const inspectorCall = (setting: Setting, tool: ToolName) =>
  timeCommand(
    [launcherOf(setting), "--cli", ...MCP_SERVER, "--method", "tools/call", "--tool-name", tool],
    environment(emptyFolder(setting)),
    LAST_ROW[tool],
  );

export const inspectorSize = async ({ scratch }: Setting): Promise<Figures> => ({
  size: bytesIn(installed(scratch, PACKAGES.inspector)),
});
