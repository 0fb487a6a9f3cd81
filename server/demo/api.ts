import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { listen, shutDown } from "../proxy/listen.ts";
import { describeBookshop } from "./api-description.ts";

const BOOKS = [
  { id: 1, title: "Frankenstein", author: { name: "Mary Shelley", born: 1797 }, price: 8.5, published: 1818 },
  { id: 2, title: "Flatland", author: { name: "Edwin Abbott", born: 1838 }, price: 6.9, published: 1884 },
  { id: 3, title: "Middlemarch", author: { name: "George Eliot", born: 1819 }, price: 12, published: 1871 },
];

const SHELVES = {
  name: "Shop",
  shelves: [{ name: "Fiction", shelves: [{ name: "Gothic" }, { name: "Satire" }] }, { name: "Poetry" }],
};

const lineOf = (line: unknown) => {
  const { bookId, quantity } = Object(line);
  return Number.isInteger(bookId) && Number.isInteger(quantity) && quantity > 0 ? [{ bookId, quantity }] : [];
};

const bookshop = new Hono()
  .get("/books", (context) => {
    const rows = BOOKS.map((book) => ({
      ...book,
      price: book.price.toFixed(2),
      ...(book.id === 2 && { series: null }),
    }));
    return context.json({ books: rows.slice(0, Number(context.req.query("limit")) || undefined), total: rows.length });
  })
  .get("/orders/latest", (context) =>
    context.json({ id: 41, status: "returned", placedAt: "2026-03-14 09:26:53", lines: [{ bookId: 2, quantity: 1 }] }),
  )
  .get("/stock", (context) => context.json({ error: "The warehouse is counting. Come back later." }, 503))
  .get("/books/:id", (context) => {
    const book = BOOKS.find(({ id }) => String(id) === context.req.param("id"));
    return book ? context.json(book) : context.json({ message: "No book has that id." }, 404);
  })
  .get("/shelves", (context) => context.json(SHELVES))
  .post("/orders", async (context) => {
    const body = Object(await context.req.json().catch(() => undefined));
    const lines = Array.isArray(body.lines) ? body.lines.flatMap(lineOf) : [];
    if (lines.length === 0) return context.json({ message: "An order needs a line with a book and a quantity." }, 400);
    return context.json({ id: 42, status: "placed", placedAt: new Date().toISOString(), lines }, 201);
  });

/** Serves the demo API on a free loopback port, in this process. */
export async function startDemoApi(): Promise<{ url: string; description: string; close(): Promise<void> }> {
  const app = new Hono().get("/swagger.json", (context) => context.text(description)).route("/", bookshop);
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const origin = await listen(server, 0);
  const description: string = JSON.stringify(describeBookshop(new URL(origin).host), null, 2);
  return { url: `${origin}/swagger.json`, description, close: () => shutDown(server) };
}
