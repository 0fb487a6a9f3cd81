// Swagger UI and Redoc, each served from memory with the description.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileOf, PACKAGES } from "./packages.ts";
import { type Figures, GITHUB, type Setting } from "./setting.ts";
import { Tab } from "./tab.ts";

const SWAGGER_PAGE = `<link rel="stylesheet" href="viewer.css"><div id="root"></div><script src="viewer.js"></script>
<script>SwaggerUIBundle({ url: "description.json", dom_id: "#root", validatorUrl: null })</script>`;

const REDOC_PAGE = `<redoc spec-url="description.json" disable-telemetry="true"></redoc>
<script type="module" src="viewer.js"></script>`;

const TYPES: Record<string, string> = { js: "text/javascript", css: "text/css", json: "application/json" };

type Work = (tab: Tab, address: string) => Promise<Figures>;

async function withSite(setting: Setting, page: string, files: Record<string, string>, work: Work): Promise<Figures> {
  const bodies = new Map(Object.entries(files).map(([name, path]) => [`/${name}`, readFileSync(path)]));
  bodies.set("/", Buffer.from(`<!doctype html><meta charset="utf-8">${page}`));
  const server = createServer(({ url = "" }, response) => {
    response.writeHead(bodies.has(url) ? 200 : 404, { "content-type": TYPES[url.split(".")[1] ?? ""] ?? "text/html" });
    response.end(bodies.get(url));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    return await Tab.use(setting.browser, (tab) => work(tab, address));
  } finally {
    server.close();
  }
}

export function swaggerOperations(setting: Setting, description: string): Promise<Figures> {
  const files = {
    "viewer.js": fileOf(setting.scratch, PACKAGES.swaggerUi, "swagger-ui-bundle.js"),
    "viewer.css": fileOf(setting.scratch, PACKAGES.swaggerUi, "swagger-ui.css"),
    "description.json": description,
  };
  return withSite(setting, SWAGGER_PAGE, files, async (tab, address) => {
    const time = await tab.visit(address, { selector: ".opblock-summary" });
    await tab.settle();
    return { time, longestTask: await tab.ask("longestTask") };
  });
}

function withRedoc(setting: Setting, work: Work): Promise<Figures> {
  const viewer = fileOf(setting.scratch, PACKAGES.redoc, "bundles/redoc.standalone.js");
  return withSite(setting, REDOC_PAGE, { "viewer.js": viewer, "description.json": GITHUB.file(setting) }, work);
}

const TAG = { selector: `a[href="#/${GITHUB.tag}"]` };

export const redocSchema = (setting: Setting) =>
  withRedoc(setting, async (tab, address) => {
    await tab.visit(address, TAG);
    await tab.click(TAG);
    const operation = { selector: `a[href$="${GITHUB.operationId.split("/")[1]}"]` };
    const time = await tab.timeClick(operation, { selector: "redoc", text: GITHUB.responseField });
    return { time, longestTask: await tab.ask("longestTask") };
  });

export const redocSearch = (setting: Setting) =>
  withRedoc(setting, async (tab, address) => {
    await tab.visit(address, TAG);
    await tab.page.keyboard.press("ControlOrMeta+k");
    await tab.seen({ selector: "input:focus" });
    await tab.page.keyboard.insertText(GITHUB.searchedField);
    const time = await tab.seen({ selector: '[data-component-name="Search/SearchItem"]', text: GITHUB.searchedField });
    return { time, longestTask: await tab.ask("longestTask") };
  });
