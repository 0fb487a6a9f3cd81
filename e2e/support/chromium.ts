import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import which from "which";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function installed() {
  const onPath = NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  return onPath ?? [chromium.executablePath()].find(existsSync);
}

/** The browser named in `OUTSHAPE_CHROMIUM`, else one that is installed, else one that this call installs. */
function chromiumPath() {
  const found = process.env.OUTSHAPE_CHROMIUM ?? installed();
  if (found) return found;
  const canUseApt = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  execSync(canUseApt ? "apt-get update && apt-get install -y chromium" : "npx playwright install chromium", {
    stdio: "inherit",
  });
  return installed();
}

export const launchOptions = () => ({
  executablePath: chromiumPath(),
  args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
});
