import { type Context, Hono } from "hono";
import { userFolders } from "../../user-folders.ts";
import { Records } from "../records.ts";

const dataFolder = () => process.env.OUTSHAPE_DATA || userFolders.data;

const recordOf = ({ req }: Context) => [req.param("collection") ?? "", req.query("key") ?? ""] as const;

export function storeRoutes(): Hono {
  const records = new Records(dataFolder());
  void records.removeLitter();
  return new Hono()
    .get("/store/:collection", async (context) => context.json(await records.list(context.req.param("collection"))))
    .delete("/store/:collection?", async (context) => {
      await records.clear(context.req.param("collection"));
      return context.body(null, 204);
    })
    .get("/store/:collection/record", async (context) => {
      const bytes = await records.read(...recordOf(context));
      return bytes ? context.body(bytes, 200, { "content-type": "application/octet-stream" }) : context.body(null, 204);
    })
    .put("/store/:collection/record", async (context) => {
      // Read whole first: a refusal in mid-upload would reach the page as a lost connection.
      await records.write(...recordOf(context), new Uint8Array(await context.req.arrayBuffer()));
      return context.body(null, 204);
    })
    .delete("/store/:collection/record", async (context) => {
      await records.remove(...recordOf(context));
      return context.body(null, 204);
    });
}
