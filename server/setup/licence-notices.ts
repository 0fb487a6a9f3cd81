import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Plugin, Rolldown } from "vite";

const FILE = "THIRD-PARTY-NOTICES.txt";
const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice|third.?party.?notices)/i;

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
  if (!license && texts.length === 0) throw new Error(`${name} is bundled, and states no licence.`);
  return [`${name} ${version}${license ? ` (${license})` : ""}`, ...texts].join("\n\n");
}

/**
 * Writes the licences of every package with code or a font in the build. Vite's own `build.license` leaves out
 * workers and assets. `styles` names packages whose CSS is inlined before the bundler sees it.
 */
export function licenceNotices(root: string, styles: string[]): { plugin: Plugin; workerPlugin: Plugin } {
  const foldersIn = (bundle: Rolldown.OutputBundle) =>
    Object.values(bundle)
      .flatMap((file) => (file.type === "chunk" ? file.moduleIds : file.originalFileNames))
      .filter((id) => !id.startsWith("\0"))
      .flatMap((id) => PACKAGE_FOLDER.exec(resolve(root, id).replaceAll("\\", "/")) ?? []);
  const ofWorkers: string[] = [];
  return {
    workerPlugin: { name: "licence-notices", generateBundle: (_, bundle) => void ofWorkers.push(...foldersIn(bundle)) },
    plugin: {
      name: "licence-notices",
      generateBundle(_, bundle) {
        const ofPage = this.environment.name === "client" ? [...ofWorkers, ...styles] : [];
        const notices = [...new Set([...foldersIn(bundle), ...ofPage])].map(noticeOf).sort();
        const source = ["This folder bundles the packages below.", ...new Set(notices)].join(`\n\n${"=".repeat(80)}\n`);
        this.emitFile({ type: "asset", fileName: FILE, source: `${source}\n` });
      },
    },
  };
}
