import type { JsonObject } from "../../app/core/json/value.ts";
import { arrayOf, record, text } from "./schemas.ts";

const named = (name: string) => ({ $ref: `#/definitions/${name}` });
const answer = (description: string, schema: JsonObject) => ({ description, schema });

const FAULTY = ["Faulty on purpose"];
const RIGHT = ["Right"];

const definitions = {
  Book: record(
    {
      id: { type: "integer", format: "int64", readOnly: true },
      title: text("As on the cover.", { minLength: 1 }),
      author: named("Author"),
      price: { type: "number", minimum: 0, description: "In euros." },
      published: { type: "integer", description: "The year of the first edition." },
      series: text("Left out for a book that stands alone."),
    },
    ["series"],
  ),
  Author: record({ name: text("The name that the books carry."), born: { type: "integer" } }),
  Order: record({
    id: { type: "integer", format: "int64", readOnly: true },
    status: text("Where the order stands.", { enum: ["placed", "shipped", "delivered"], readOnly: true }),
    placedAt: text("When it was placed.", { format: "date-time", readOnly: true }),
    lines: { ...arrayOf(named("OrderLine")), minItems: 1 },
  }),
  OrderLine: record({ bookId: { type: "integer", example: 1 }, quantity: { type: "integer", minimum: 1, example: 2 } }),
  Shelf: record({ name: text("What its sign says."), shelves: arrayOf(named("Shelf")) }, ["shelves"]),
  Error: record({ message: text("What went wrong.") }),
};

const paths = {
  "/books": {
    get: {
      operationId: "listBooks",
      tags: FAULTY,
      summary: "List the books",
      description: "**Faulty:** the database hands over decimals as strings, and an empty column as `null`.",
      parameters: [{ name: "limit", in: "query", type: "integer", minimum: 1, description: "At most this many." }],
      responses: { 200: answer("The books.", record({ books: arrayOf(named("Book")), total: { type: "integer" } })) },
    },
  },
  "/orders/latest": {
    get: {
      operationId: "getLatestOrder",
      tags: FAULTY,
      summary: "Get the latest order",
      description: "**Faulty:** the server has gained a status that the description lacks, and its time has no zone.",
      responses: { 200: answer("The order.", named("Order")) },
    },
  },
  "/stock": {
    get: {
      operationId: "getStock",
      tags: FAULTY,
      summary: "Count the copies in stock",
      description: "**Faulty:** it answers with a status that is not documented.",
      responses: { 200: answer("Copies by book id.", { type: "object", additionalProperties: { type: "integer" } }) },
    },
  },
  "/books/{id}": {
    get: {
      operationId: "getBook",
      tags: RIGHT,
      summary: "Get one book",
      description: "Try the id `99` too: a documented error is judged by its own schema.",
      parameters: [{ name: "id", in: "path", required: true, type: "integer", default: 1 }],
      responses: { 200: answer("The book.", named("Book")), 404: answer("No book has that id.", named("Error")) },
    },
  },
  "/shelves": {
    get: {
      operationId: "getShelves",
      tags: RIGHT,
      summary: "Get the tree of shelves",
      description: "A shelf holds shelves, so its schema refers to itself.",
      responses: { 200: answer("The whole shop.", named("Shelf")) },
    },
  },
  "/orders": {
    post: {
      operationId: "placeOrder",
      tags: RIGHT,
      summary: "Place an order",
      description: "Nothing is kept, so run it as often as you like.",
      parameters: [{ name: "body", in: "body", required: true, schema: named("Order") }],
      responses: { 201: answer("The new order.", named("Order")), 400: answer("It has no lines.", named("Error")) },
    },
  },
};

export const describeBookshop = (host: string) => ({
  swagger: "2.0",
  info: {
    title: "Bookshop demo",
    version: "1.0",
    description: "A small HTTP API that runs on this machine. Choose `listBooks` and run it to see a fault marked.",
  },
  host,
  schemes: ["http"],
  consumes: ["application/json"],
  produces: ["application/json"],
  paths,
  definitions,
});
