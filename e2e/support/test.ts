import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { type LaunchOptions, launch, type Outshape } from "./launch.ts";

export { expect };

/** The path of a file in `e2e/fixtures`. */
export const fixture = (name: string): string => fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));

type Fixtures = {
  /** A folder for this test alone. `write` takes text or a JSON value, and returns the file's path. */
  scratch: { path: string; write(name: string, content: unknown): Promise<string> };
  /** Where Outshape keeps the user's work. Every launch in one test shares it. */
  dataFolder: string;
  /** Starts the built command with these arguments, in the scratch folder. */
  start(args?: string[], options?: LaunchOptions): Promise<Outshape>;
  /** `start`, and then go to the printed address. */
  open(args?: string[], options?: LaunchOptions): Promise<Outshape>;
  /** Uncaught errors and security policy violations so far. Any that is left at the end fails the test. */
  pageFaults: string[];
};

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  scratch: async ({}, use) => {
    const path = await realpath(await mkdtemp(join(tmpdir(), "outshape-e2e-")));
    const write = async (name: string, content: unknown) => {
      const file = join(path, name);
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, typeof content === "string" ? content : JSON.stringify(content, null, 2));
      return file;
    };
    await use({ path, write });
    await rm(path, { recursive: true, force: true });
  },
  dataFolder: ({ scratch }, use) => use(join(scratch.path, ".data")),
  start: async ({ scratch, dataFolder }, use) => {
    const started: Outshape[] = [];
    await use(async (args, options) => {
      const outshape = await launch(dataFolder, args, { cwd: scratch.path, ...options });
      started.push(outshape);
      return outshape;
    });
    await Promise.all(started.map((outshape) => outshape.stop()));
  },
  open: ({ start, page }, use) =>
    use(async (args, options) => {
      const outshape = await start(args, options);
      await page.goto(outshape.address);
      return outshape;
    }),
  pageFaults: [
    async ({ context }, use) => {
      const faults: string[] = [];
      context.on("weberror", (error) => faults.push(error.error().stack ?? String(error.error())));
      context.on("console", (message) => {
        if (/Content Security Policy/i.test(message.text())) faults.push(message.text());
      });
      await context.addInitScript(() =>
        addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI, sourceFile }) =>
          console.error(`Content Security Policy: ${violatedDirective} blocked ${blockedURI} in ${sourceFile}`),
        ),
      );
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});
