import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const inProject = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const ECHO_MTP = [process.execPath, inProject("e2e/fixtures/echo-mtp.mjs")];

/** A folder with these files, for this test alone. What is not text or bytes is written as JSON. */
export function folderWith(files: Record<string, unknown>): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "outshape-call-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(
      join(folder, name),
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return folder;
}

/** Runs the built command. */
export function outshape(args: string[], { cwd = tmpdir(), stdin = "", env = {} } = {}) {
  const child = spawn(process.execPath, [inProject("dist/server/outshape.js"), ...args], {
    cwd,
    env: { ...process.env, NO_COLOR: "1", ...env },
  });
  child.stdin.end(stdin);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  const result = ended.then(([stdout, stderr, [code]]) => ({ stdout, stderr, code, json: () => JSON.parse(stdout) }));
  return Object.assign(result, { child });
}

const json = (schema: object) => ({ description: "", content: { "application/json": { schema } } });

export const PETS = {
  openapi: "3.1.0",
  info: { title: "Pets", version: "1" },
  paths: {
    "/pets/{id}": {
      put: {
        operationId: "putPet",
        security: [{ bearer: [] }, {}],
        parameters: [{ name: "id", in: "path", required: true, schema: { type: "integer" } }],
        requestBody: { content: { "application/json": {}, "image/png": {} } },
        responses: {
          200: json({ type: "object", required: ["name"], properties: { name: { type: "string", maxLength: 5 } } }),
          404: json({ type: "object" }),
        },
      },
    },
  },
  components: { securitySchemes: { bearer: { type: "http", scheme: "bearer" } } },
};
