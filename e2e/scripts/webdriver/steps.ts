import { expect } from "@playwright/test";
import { Key, type WebDriver, type WebElement } from "selenium-webdriver";

const PATIENCE_MS = 30_000;

/** Runs in the page: the first element in sight whose label or text matches. */
const FIND = `
  const pattern = new RegExp(arguments[1]);
  return [...document.querySelectorAll(arguments[0])].find(
    (each) => each.checkVisibility() && !each.disabled && [each.ariaLabel ?? "", each.textContent].some((text) => pattern.test(text)),
  );`;

/** Steps that wait for their element, and try again when the page has replaced it. */
export function stepsIn(driver: WebDriver) {
  const on = (selector: string, text: RegExp, act?: (element: WebElement) => Promise<unknown>) =>
    expect(async () => {
      const element = await driver.executeScript(FIND, selector, text.source);
      if (!element) throw new Error(`No ${selector} matches ${text}.`);
      await act?.(element);
    }).toPass({ timeout: PATIENCE_MS, intervals: [100] });
  const type = (...keys: string[]) =>
    driver
      .actions()
      .sendKeys(...keys)
      .perform();
  const control = (key: string) => driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();

  /** The clipboard is reached as a user reaches it, with the keys in a text box, so no permission is granted. */
  async function inTextBox(text: string, ...shortcuts: string[]): Promise<string> {
    const box = await driver.executeScript(
      `const box = Object.assign(document.createElement("textarea"), { value: arguments[0], style: "position: fixed; top: 0" });
       box.focusedBefore = document.activeElement;
       (document.querySelector("dialog") ?? document.body).append(box);
       box.focus();
       return box;`,
      text,
    );
    for (const key of shortcuts) await control(key);
    return driver.executeScript(
      "const [box] = arguments; box.remove(); box.focusedBefore.focus(); return box.value;",
      box,
    );
  }

  return {
    type,
    control,
    see: (selector: string, text = /^/) => on(selector, text),
    click: (selector: string, text = /^/) => on(selector, text, (element) => element.click()),
    async paste(text: string) {
      await inTextBox(text, "a", "c");
      await control("v");
    },
    expectCopied: (text: RegExp) => expect.poll(() => inTextBox("", "v"), { timeout: PATIENCE_MS }).toMatch(text),
  };
}
