import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

const at = (path: string) => resolve(import.meta.dirname, path);

/** Each file in `server/entries` becomes a program of the same name in `dist/server`. */
const programs = Object.fromEntries(
  readdirSync(at("server/entries")).map((file) => [file.replace(/\.ts$/, ""), at(`server/entries/${file}`)]),
);

export default defineConfig({
  root: at("app"),
  publicDir: at("public"),
  base: "./",
  plugins: [react(), tailwindcss()],
  worker: { format: "es" },
  environments: {
    client: {
      build: { outDir: at("dist/page"), emptyOutDir: true, reportCompressedSize: false, chunkSizeWarningLimit: 5000 },
    },
    ssr: {
      resolve: { noExternal: true, mainFields: ["module", "main"] },
      build: {
        outDir: at("dist/server"),
        emptyOutDir: true,
        copyPublicDir: false,
        target: "node20",
        rolldownOptions: { input: programs, output: { chunkFileNames: "[name]-[hash].js" } },
      },
    },
  },
  test: { root: at("."), include: ["{app,server}/**/*.test.ts"], testTimeout: 30_000 },
});
