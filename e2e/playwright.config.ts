import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/chromium.ts";

export default defineConfig({
  testMatch: "**/*.spec.ts",
  outputDir: "../test-results",
  reporter: "list",
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  use: { viewport: { width: 1280, height: 720 }, launchOptions: launchOptions() },
});
