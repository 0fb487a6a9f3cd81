/** A description with one operation, `addPet`, which takes a name and a password and returns an id. */
export const PETS = JSON.stringify({
  openapi: "3.1.0",
  info: { title: "Pets", version: "1" },
  servers: [{ url: "https://pets.example" }],
  paths: {
    "/pets": {
      post: {
        operationId: "addPet",
        requestBody: json({ properties: { name: { type: "string" }, password: { type: "string" } } }),
        responses: { 200: json({ required: ["id"], properties: { id: { type: "integer" } } }) },
      },
    },
  },
});

function json(schema: object) {
  return { description: "A pet", content: { "application/json": { schema: { type: "object", ...schema } } } };
}
