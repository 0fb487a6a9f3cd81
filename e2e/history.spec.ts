import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import {
  argumentsIn,
  arrived,
  box,
  button,
  choose,
  describeApi,
  run,
  SERVER,
  withServer,
} from "./fixtures/playground.ts";
import { storedText, verdict } from "./support/steps.ts";
import { expect, test } from "./support/test.ts";

const runs = (page: Page) => page.getByRole("list", { name: "History" }).getByRole("listitem");

async function showHistory(page: Page): Promise<void> {
  const tab = page.getByRole("tab", { name: "History" });
  if ((await tab.getAttribute("aria-selected")) !== "true") await tab.click();
  await expect(page.getByLabel("Search history")).toBeVisible();
}

test("history is searched, compared, edited, resent and cleared", async ({ page, open, scratch, dataFolder }) => {
  await open(SERVER);
  await choose(page, "scalars");
  await run(page, scratch.path);
  await box(page, "/city").fill("Lima");
  const long = "a long  note ".repeat(200);
  await box(page, "/note").fill(long);
  await run(page, scratch.path);
  await showHistory(page);
  await expect(runs(page)).toHaveText([/Valid.*Lima/, /Valid.*Oslo/]);

  for (const tick of await runs(page).getByRole("checkbox").all()) await tick.check();
  await button(page.getByLabel("Search history").locator("../.."), "Compare").click();
  const differences = page.getByRole("dialog").getByRole("row").filter({ hasText: "/" }).filter({ hasText: "Oslo" });
  await expect(differences).toHaveText(['/city"Oslo""Lima"', '/result/structuredContent/arrived/city"Oslo""Lima"']);
  await page.keyboard.press("Escape");
  const { violations } = await new AxeBuilder({ page }).include('[aria-label="History"]').analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);

  await page.getByLabel("Search history").fill("oslo");
  await expect(runs(page)).toHaveCount(1);
  await runs(page).getByText("scalars").click();
  await expect(page.getByRole("tree", { name: "Reply" })).toContainText("Oslo");
  await box(page, "/city").fill("Half-writ");
  await button(runs(page), "Edit").click();
  await expect(box(page, "/city")).toHaveValue("Oslo");
  await button(page, "Undo").click();
  await expect(box(page, "/city")).toHaveValue("Half-writ");

  await choose(page, "wait");
  const resent = await run(page, scratch.path, () => button(runs(page), "Resend").click());
  expect(argumentsIn(resent)).toEqual({ city: "Oslo" });
  await expect(runs(page)).toHaveText([/Valid/, /Valid/]);

  await page.getByLabel("Search history").fill("lima");
  await expect(runs(page)).toHaveCount(1);
  await button(runs(page), "Edit").click();
  await expect(box(page, "/note")).toHaveValue(long);

  await button(page, "Clear…").click();
  await page.getByLabel("Drafts").check();
  await button(page.getByRole("dialog"), "Clear").click();
  await expect(page.getByText("No runs yet")).toBeVisible();
  await expect.poll(() => storedText(dataFolder)).not.toMatch(/arrived|Lima|Half-writ/);

  await button(page, "Undo").last().click();
  await expect(runs(page)).toHaveCount(1);
  await expect(box(page, "/note")).toHaveValue(long);
});

test("drafts and history outlast a restart, and secrets do not", async ({ page, open, scratch, dataFolder }) => {
  const first = await open(SERVER);
  await choose(page, "sign_in");
  const secrets = { pin: "correct-horse", code: "battery-staple" };
  await box(page, "/pin").fill(secrets.pin);
  await box(page, "/code").fill(secrets.code);
  await box(page, "/user").fill("ada");
  await run(page, scratch.path);
  await showHistory(page);
  const resent = await run(page, scratch.path, () => button(runs(page), "Resend").click());
  expect(argumentsIn(resent)).toEqual({ user: "ada", ...secrets });
  await box(page, "/user").fill("grace");
  await expect(runs(page)).toHaveText([/Valid/, /Valid/]);
  await expect.poll(() => storedText(dataFolder)).toContain("grace");
  const inBrowser = await page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }]));
  expect(inBrowser + (await storedText(dataFolder))).not.toMatch(/correct-horse|battery-staple/);

  await first.stop();
  await open(SERVER);
  await choose(page, "sign_in");
  await expect(box(page, "/user")).toHaveValue("grace");
  await expect(box(page, "/pin")).toHaveValue("");
  await showHistory(page);
  await runs(page).first().getByText("sign_in").click();
  await expect(page.getByRole("tree", { name: "Reply" })).toContainText("********");
  await button(runs(page).first(), "Resend").click();
  await expect(page.getByText("Secrets and files are not kept")).toBeVisible();
  expect(await arrived(scratch.path)).toHaveLength(2);
});

test("two tabs keep each other's runs and their own drafts", async ({ page, context, open, scratch }) => {
  const { address } = await open(SERVER);
  const other = await context.newPage();
  await other.goto(address);
  const tabs = [
    [page, "Quito"],
    [other, "Accra"],
  ] as const;
  for (const [tab, city] of tabs) {
    await choose(tab, "scalars");
    await box(tab, "/city").fill(city);
    await run(tab, scratch.path);
  }
  await showHistory(page);
  await expect(runs(page)).toHaveText([/Valid.*Accra/, /Valid.*Quito/]);
  for (const [tab, city] of tabs) {
    await tab.reload();
    await expect(box(tab, "/city")).toHaveValue(city);
    await showHistory(tab);
    await expect(runs(tab)).toHaveCount(2);
  }
});

test("a reload takes up the run under way, without calling again", async ({ page, open, scratch }) => {
  await open(SERVER);
  await choose(page, "wait");
  await box(page, "/label").fill("patience");
  await button(page, "Run").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.reload();
  await expect(page.getByRole("timer")).toBeVisible();
  await scratch.write("go", "");
  await expect(verdict(page)).toContainText("Valid");
  await showHistory(page);
  await expect(runs(page)).toHaveText([/Valid.*patience/]);
  expect(await arrived(scratch.path)).toHaveLength(1);
});

test("a server or a proxy that dies mid-run is told of, and nothing is lost", async ({ page, open, dataFolder }) => {
  const first = await open(SERVER);
  const playground = page.getByRole("region", { name: "Playground" });
  await choose(page, "wait");
  await button(page, "Run").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await first.stop("SIGKILL");
  await expect(verdict(page)).toContainText("Failed");
  await expect(playground).toContainText("proxy does not answer");
  await box(page, "/label").fill("typed in the dark");

  await open(SERVER, { port: first.port });
  await expect.poll(() => storedText(dataFolder)).toContain("typed in the dark");
  await choose(page, "crash");
  await button(page, "Run").click();
  await expect(playground).toContainText(/code 3/);
  await showHistory(page);
  await expect(runs(page)).toHaveText([/Failed.*crash/, /Failed.*wait/]);
});

test("a full store says so, keeps what it has, and catches up", async ({ page, open, scratch, dataFolder }) => {
  await open(SERVER);
  await choose(page, "scalars");
  await run(page, scratch.path);
  await expect.poll(() => storedText(dataFolder)).toContain("bodyStart");
  await page.route("**/api/store/**", (route) =>
    route.request().method() === "PUT"
      ? route.fulfill({ status: 507, json: { message: "The disk is full." } })
      : route.continue(),
  );
  await box(page, "/city").fill("Cusco");
  await run(page, scratch.path);
  await expect(page.getByText("The disk is full.")).toBeVisible();
  await showHistory(page);
  await expect(runs(page)).toHaveText([/Valid.*Cusco/, /Valid.*Oslo/]);
  expect(await storedText(dataFolder)).not.toContain("Cusco");

  await page.unrouteAll();
  await box(page, "/note").fill("room again");
  await expect(page.getByText("The disk is full.")).toBeHidden();
  await page.reload();
  await showHistory(page);
  await expect(runs(page)).toHaveText([/Valid.*Cusco/, /Valid.*Oslo/]);
});

test("Resend does not follow a changed address", async ({ page, open, scratch }) => {
  const paths: (string | undefined)[] = [];
  await withServer(
    (request) => paths.push(request.url),
    async (origin) => {
      const get = { responses: { 204: { description: "Nothing" } } };
      await open([await scratch.write("api.json", describeApi(`${origin}/test`, { get }))]);
      await page.getByRole("option").click();
      await button(page, "Run").click();
      await showHistory(page);
      await expect(runs(page)).toHaveText([/204/]);
      await button(runs(page), "Resend").click();
      await expect(runs(page)).toHaveText([/204/, /204/]);

      await page.getByRole("tab", { name: "Request" }).click();
      await page.getByLabel("Server URL").fill(`${origin}/live`);
      await button(runs(page).first(), "Resend").click();
      await expect(runs(page)).toHaveText([/204/, /204/, /204/]);
      expect(paths).toEqual(["/test/thing", "/test/thing", "/test/thing"]);
      await expect(page.getByLabel("Server URL")).toHaveValue(`${origin}/live`);
    },
  );
});
