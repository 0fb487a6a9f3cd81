import { expect, test } from "vitest";
import { FakeProxy } from "./testing/fake-proxy.ts";
import { eventually, openTab } from "./testing/tab.ts";

const SERVER = "https://shop.test";
const settings = (key: string, token: string) => ({
  server: `${SERVER}/?page=2&key=${key}`,
  argv: ["add", `--api-token=${token}`, "--page-token=p2"],
});
const destination = (username: string, token: string) => ({
  credentials: { stripe: { username, password: "" }, site: { username: "member-one", password: "" } },
  headers: [
    ["X-Shop-Key", token],
    ["X-Tenant", "acme"],
  ],
});
const pasted = (token: string) => ({ content: `{ "access_token":  "${token}", "expires_in": 3600 }`, open: true });

test("what release 0.1.0 stored in pasted replies, settings and Basic user names is masked, once", async () => {
  const proxy = new FakeProxy();
  const put = (slot: string, value: unknown) =>
    proxy.records.set(slot, new Blob([JSON.stringify({ version: 1, value })]));
  put("pasted/gone tool logIn", pasted("issued-Lm55"));
  put("settings/gone", settings("in-the-query", "in-the-argv"));
  put("settings/damaged", { server: 7, argv: "x" });
  put(`destinations/${SERVER}`, destination("Zq81xT4mWk27", "in-a-header"));
  const tab = await openTab(proxy);
  await tab.startLazyStores();
  await eventually(async () => expect(await proxy.stored("upgrades")).toEqual({ masking: true }));

  expect(await Promise.all(["pasted", "settings", "destinations"].map((name) => proxy.stored(name)))).toEqual([
    { "gone tool logIn": pasted("********") },
    { gone: settings("********", "********"), damaged: { server: 7, argv: "x" } },
    { [SERVER]: destination("", "") },
  ]);

  // A user who has marked a field as plain since then keeps its value.
  put("pasted/gone tool logIn", pasted("plain-by-choice"));
  await (await tab.reload()).startLazyStores();
  expect(await proxy.stored("pasted")).toEqual({ "gone tool logIn": pasted("plain-by-choice") });
});
