import { readFileSync } from "node:fs";
import type { Browser, Page } from "@playwright/test";

/** An element that matches `selector`, holds `text`, and is laid out. */
export type Sight = { selector: string; text?: string };

const PROBE = readFileSync(new URL("probe.js", import.meta.url), "utf8");
const PATIENCE_MS = 45_000;

/** A page in a fresh browser context. It waits from inside the page, since Playwright's locators poll slowly. */
export class Tab {
  readonly page: Page;
  #question = "the navigation";
  #patience: NodeJS.Timeout | undefined;

  private constructor(page: Page) {
    this.page = page;
  }

  static async use<Result>(browser: Browser, work: (tab: Tab) => Promise<Result>): Promise<Result> {
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
    const tab = new Tab(await context.newPage());
    tab.#patience = setTimeout(() => context.close({ reason: `No answer to ${tab.#question}` }), PATIENCE_MS);
    try {
      return await work(tab);
    } finally {
      clearTimeout(tab.#patience);
      await context.close();
    }
  }

  /** Milliseconds from the start of the navigation until `sight` is drawn. */
  async visit(address: string, sight: Sight): Promise<number> {
    await this.page.addInitScript(`${PROBE};probe.watch(${JSON.stringify(sight)})`);
    await this.page.goto(address, { waitUntil: "commit" });
    return this.ask("whenWatched");
  }

  /** Waits for `sight`, and gives the milliseconds since the start of the navigation. */
  seen(sight: Sight): Promise<number> {
    return this.ask("seen", sight);
  }

  async click(target: Sight): Promise<void> {
    const { x, y } = await this.ask<{ x: number; y: number }>("middleOf", target);
    await this.page.mouse.click(x, y);
  }

  /** Milliseconds from pressing `target` until `result` is drawn. */
  async timeClick(target: Sight, result: Sight): Promise<number> {
    await this.seen(target);
    await this.settle();
    if (await this.ask("isShown", result)) throw new Error(`${JSON.stringify(result)} was there before the click.`);
    await this.ask("watch", result);
    await this.click(target);
    return (await this.ask("whenWatched")) - (await this.ask("pressedAt"));
  }

  /** The time that a person takes to read the page. */
  settle(): Promise<void> {
    return this.page.waitForTimeout(2000);
  }

  ask<Answer = number>(name: string, sight?: Sight): Promise<Answer> {
    this.#question = `probe.${name}(${sight ? JSON.stringify(sight) : ""})`;
    this.#patience?.refresh();
    return this.page.evaluate(this.#question);
  }
}
