import { describe, expect, test } from "vitest";
import { sweepWorld, text, whole } from "./testing/world.ts";

const ok = { done: true };
const when = (wanted) => (args) =>
  Object.entries(wanted).every(([key, value]) => `${args[key]}` === `${value}`) ? ok : undefined;
const lister = (name, path, value, more = {}) => ({ name, route: `GET ${path}`, reply: () => value, ...more });
const getter = (name, path, wanted, more = {}) => ({
  name,
  route: `GET ${path}`,
  needs: Object.fromEntries(
    Object.entries(wanted).map(([key, value]) => [key, typeof value === "number" ? whole : text]),
  ),
  reply: when(wanted),
  ...more,
});

describe.each(["http", "mcp"])("%s", (kind) => {
  test.each([
    [
      "an id in an envelope",
      [
        lister("list_boats", "/boats", { data: [{ id: "b7" }], total: 1 }),
        getter("get_boat", "/boats/{id}", { id: "b7" }),
      ],
    ],
    [
      "camel case",
      [
        lister("listCategories", "/categories", { categories: [{ id: 31 }] }),
        getter("getCategory", "/categories/{categoryId}", { categoryId: 31 }),
      ],
    ],
    [
      "a number beside an id",
      [
        lister("list_issues", "/issues", [{ id: 900, number: 4 }]),
        getter("get_issue", "/issues/{index}", { index: 4 }),
      ],
    ],
    [
      "a name in metadata",
      [
        lister("list_pods", "/pods", { items: [{ metadata: { name: "web" } }] }),
        getter("read_pod", "/pods/{name}", { name: "web" }),
      ],
    ],
    [
      "a list of bare names",
      [
        lister("list_tables", "/tables", { tables: ["orders"] }),
        getter("describe_table", "/tables/{table}", { table: "orders" }),
      ],
    ],
    [
      "a shortened noun",
      [
        lister("list_repositories", "/me/repositories", [{ name: "kit" }]),
        getter("get_readme", "/readmes/{repo}", { repo: "kit" }),
      ],
    ],
    [
      "a foreign key",
      [
        lister("get_feed", "/feed", { posts: [{ id: 1, venue_id: 88 }] }),
        getter("get_venue", "/venues/{venue_id}", { venue_id: 88 }),
      ],
    ],
    [
      "a nested record",
      [
        lister("get_feed", "/feed", { posts: [{ id: 1, author: { id: 77 } }] }),
        getter("whois", "/people/{user_id}", { user_id: 77 }),
      ],
    ],
    [
      "an oddly named field",
      [lister("list_rules", "/rules", [{ rule_name: "main" }]), getter("get_rule", "/rules/{name}", { name: "main" })],
    ],
    [
      "an identifier under another name",
      [
        lister("list_products", "/products", [{ code: "X-1" }]),
        getter("get_product", "/products/{sku}", { sku: "X-1" }),
      ],
    ],
    [
      "a tool with a prefix",
      [
        lister("crm_search_deals", "/deals/search", { results: [{ id: "d9" }] }),
        getter("crm_get_deal", "/deals/{id}", { id: "d9" }),
      ],
    ],
    [
      "the keys of a map",
      [
        lister(
          "list_zones",
          "/zones",
          { north: { size: 1 } },
          { returns: { type: "object", additionalProperties: { type: "object" } } },
        ),
        getter("get_zone", "/zones/{zone}", { zone: "north" }),
      ],
    ],
    [
      "a parent that the record names",
      [
        lister("list_all_jobs", "/jobs", [{ name: "nightly", namespace: "shop" }]),
        lister("list_namespaces", "/namespaces", [{ name: "default" }]),
        getter("get_job", "/namespaces/{namespace}/jobs/{name}", { namespace: "shop", name: "nightly" }),
      ],
    ],
    [
      "three levels, each under its last parent",
      [
        getter("get_seat", "/halls/{hall_id}/rows/{row_id}/seats/{seat_id}", {
          hall_id: "h3",
          row_id: "r2",
          seat_id: 19,
        }),
        getter(
          "list_seats",
          "/halls/{hall_id}/rows/{row_id}/seats",
          { hall_id: "", row_id: "" },
          { reply: (args) => ({ seats: when({ hall_id: "h3", row_id: "r2" })(args) ? [{ id: 19 }] : [] }) },
        ),
        getter(
          "list_rows",
          "/halls/{hall_id}/rows",
          { hall_id: "" },
          { reply: ({ hall_id }) => ({ rows: hall_id === "h3" ? [{ id: "r1" }, { id: "r2" }] : [] }) },
        ),
        lister("list_halls", "/halls", { halls: [{ id: "h1" }, { id: "h2" }, { id: "h3" }] }),
      ],
    ],
    [
      "a record that only an option shows",
      [
        lister("list_notes", "/notes", [], {
          takes: { archived: { type: "boolean" } },
          reply: ({ archived }) => ({ notes: archived ? [{ id: "n1" }] : [] }),
        }),
        getter("get_note", "/notes/{id}", { id: "n1" }),
      ],
    ],
    [
      "an example",
      [getter("get_city", "/cities/{city}", { city: "Oslo" }, { needs: { city: { ...text, examples: ["Oslo"] } } })],
    ],
    [
      "a made date",
      [
        getter(
          "get_sales",
          "/sales",
          {},
          { needs: { day: { ...text, format: "date" } }, reply: ({ day }) => /^\d{4}-/.test(day) && ok },
        ),
      ],
    ],
  ])("reaches a tool through %s", async (_, tools) => {
    const { unreached, calls } = await sweepWorld(kind, tools);
    expect(unreached).toEqual([]);
    expect(calls.length).toBeLessThanOrEqual(5 * tools.length);
  });

  const shop = [
    lister("list_shops", "/shops", [{ id: "s1" }, { id: "s2" }]),
    getter(
      "list_goods",
      "/shops/{shop_id}/goods",
      { shop_id: "" },
      { reply: ({ shop_id }) => [{ id: `${shop_id}-g` }] },
    ),
    getter(
      "get_good",
      "/shops/{shop_id}/goods/{good_id}",
      { shop_id: "", good_id: "" },
      { reply: (args) => args.good_id === `${args.shop_id}-g` && ok },
    ),
    getter("get_invoice", "/invoices/{serial}", { serial: "Z-9" }),
    lister("get_health", "/health", ok),
  ];

  test("says which value is missing, and takes it from the user", async () => {
    const { unreached, planner } = await sweepWorld(kind, shop);
    expect([unreached, planner.lackOf("get_invoice").missing]).toEqual([["get_invoice"], ["serial"]]);
    expect((await sweepWorld(kind, shop, { values: [["get_invoice.serial", "Z-9"]] })).unreached).toEqual([]);
    expect(
      (await sweepWorld(kind, shop, { seeds: [{ toolId: "get_invoice", args: { serial: "Z-9" } }] })).unreached,
    ).toEqual([]);
  });

  test("stays under the parent that the user gave", async () => {
    const { calls, unreached } = await sweepWorld(kind, shop, { values: [["shop_id", "s2"]] });
    expect(new Set(calls.flatMap(([, args]) => args.shop_id ?? []))).toEqual(new Set(["s2"]));
    expect(unreached).not.toContain("get_good");
  });

  test("calls what supplies the chosen tools, and no skipped tool", async () => {
    const called = async (choices) => new Set((await sweepWorld(kind, shop, choices)).calls.map(([id]) => id));
    expect(await called({ only: ["get_good"] })).toEqual(new Set(["list_shops", "list_goods", "get_good"]));
    expect(await called({ only: ["get_good"], skip: ["list_s*"] })).not.toContain("list_shops");
  });

  test("refuses a pattern or a value that matches nothing", async () => {
    await expect(sweepWorld(kind, shop, { skip: ["get_goods"] })).rejects.toThrow(/matches no tool.*get_good/);
    await expect(sweepWorld(kind, shop, { values: [["shopid", "1"]] })).rejects.toThrow(/no tool.*shop_id/);
  });

  test("varies harmless options only", async () => {
    const flag = { type: "boolean" };
    const takes = {
      full: flag,
      force: flag,
      markRead: flag,
      dry_run: { ...flag, default: true },
      peek: { ...flag, default: true },
      mode: { enum: ["brief", "purge"] },
    };
    const { argumentsOf } = await sweepWorld(kind, [lister("list_mail", "/mail", [{ id: 1 }], { takes })]);
    expect(argumentsOf("list_mail")).toEqual([{}, { full: true }, { mode: "brief" }]);
  });

  test("passes on no address and no mask", async () => {
    const peers = [
      { id: "https://a.example/" },
      { id: "10.0.0.1" },
      { id: "********" },
      { hostname: "db.example" },
      { server: "db.example" },
    ];
    const tools = [
      lister("list_peers", "/peers", peers),
      getter("get_peer", "/peers/{name}", { name: "-" }),
      getter("get_lag", "/lag", { server: "-" }),
    ];
    expect(JSON.stringify((await sweepWorld(kind, tools)).calls)).not.toMatch(/example|10\.0|\*/);
  });

  test("calls an allowed write once, after the reads", async () => {
    const write = {
      name: "add_good",
      route: "POST /shops/{shop_id}/goods",
      needs: { shop_id: text },
      takes: { big: { type: "boolean" } },
      reply: () => ok,
    };
    const { calls, argumentsOf } = await sweepWorld(kind, [write, ...shop], { allow: ["add_*"] });
    expect([argumentsOf("add_good"), calls.at(-1)[0]]).toEqual([[{ shop_id: "s1" }], "add_good"]);
  });

  test("a chain of tools takes about one call for each", async () => {
    const chain = Array.from({ length: 500 }, (_, n) =>
      getter(`get_link${n}`, `/link${n}/{link${n}_id}`, n > 0 ? { [`link${n}_id`]: `v${n}` } : {}, {
        ...(n === 0 && { route: "GET /link0" }),
        reply: (args) => (n === 0 || args[`link${n}_id`] === `v${n}`) && { [`link${n + 1}_id`]: `v${n + 1}` },
      }),
    );
    const { unreached, calls } = await sweepWorld(kind, chain.reverse());
    expect([unreached, calls.length]).toEqual([[], 500]);
  });
});

test("follows an OpenAPI link", async () => {
  const links = { next: { operationId: "get_receipt", parameters: { ticket: "$response.body#/paid/with" } } };
  const tools = [
    lister("get_cart", "/cart", { paid: { with: "q8" } }, { links }),
    getter("get_receipt", "/receipts/{ticket}", { ticket: "q8" }),
  ];
  expect((await sweepWorld("http", tools)).argumentsOf("get_receipt")[0]).toEqual({ ticket: "q8" });
});

test("fills a list, and a field of a required object", async () => {
  const params = { type: "object", required: ["project"], properties: { project: text } };
  const { unreached } = await sweepWorld("mcp", [
    lister("list_projects", "", { projects: [{ name: "web" }] }),
    {
      name: "open_projects",
      needs: { names: { type: "array", items: text } },
      reply: ({ names }) => names[0] === "web" && ok,
    },
    { name: "get_stats", needs: { params }, reply: (args) => args.params.project === "web" && ok },
  ]);
  expect(unreached).toEqual([]);
});

test("reads paths out of plain text, but for hidden and key files", async () => {
  const { argumentsOf } = await sweepWorld("mcp", [
    lister("list_roots", "", "Allowed:\n/srv/docs"),
    getter(
      "list_folder",
      "",
      { path: "" },
      { reply: ({ path }) => path === "/srv/docs" && "[FILE] .env\n[FILE] site.pem\n[FILE] a.txt" },
    ),
    getter("read_file", "", { path: "/srv/docs/a.txt" }),
  ]);
  expect(argumentsOf("read_file").map(({ path }) => path)).toEqual(["/srv/docs", "/srv/docs/a.txt"]);
});
