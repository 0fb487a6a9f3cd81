import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadSource } from "../../sources/load.ts";

export const LIBRARY_PATH = fileURLToPath(new URL("../../../../e2e/fixtures/library/swagger.json", import.meta.url));

export const library = () => loadSource({ name: "swagger.json", text: readFileSync(LIBRARY_PATH, "utf8") });
