import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vitest/config";
import { licenceNotices } from "./server/setup/licence-notices.ts";

const at = (path: string) => resolve(import.meta.dirname, path);

/** Each file in `server/entries` becomes a program of the same name in `dist/server`. */
const programs = Object.fromEntries(
  readdirSync(at("server/entries")).map((file) => [file.replace(/\.ts$/, ""), at(`server/entries/${file}`)]),
);

/** The programs are CommonJS, which starts sooner: an ES import of a Node module loads all its lazy parts too. */
const markAsCommonJs: Plugin = {
  name: "mark-as-commonjs",
  applyToEnvironment: ({ name }) => name === "ssr",
  generateBundle() {
    this.emitFile({ type: "prebuilt-chunk", fileName: "package.json", code: '{ "type": "commonjs" }\n' });
  },
};

const replaceSdkShims: Plugin = {
  name: "replace-sdk-shims",
  apply: "build",
  enforce: "pre",
  resolveId: {
    filter: { id: /^@modelcontextprotocol\/client\/_shims$/ },
    handler: () => at("server/setup/sdk-shims.ts"),
  },
};

const WORKER_ENTRY = /workers[\\/](documents|judge)\.ts$/;

const unitTests = { root: at("."), testTimeout: 60_000 };
const notices = licenceNotices(at("app"), [at("node_modules/tailwindcss")]);

export default defineConfig({
  root: at("app"),
  publicDir: at("public"),
  base: "./",
  logLevel: "warn",
  plugins: [react(), tailwindcss(), markAsCommonJs, replaceSdkShims, notices.plugin],
  worker: {
    format: "es",
    plugins: () => [notices.workerPlugin],
    // A worker finds each import only once it has the importer, so the code that opens a source is one file.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            // Safari runs a worker's own file again when another file imports it, so that file shares nothing.
            { name: "start", tags: ["$initial"], test: (id) => !WORKER_ENTRY.test(id), priority: 1 },
            { name: "open", test: /documents[\\/]open\.ts$/ },
          ],
        },
      },
    },
  },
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
        minify: true,
        reportCompressedSize: false,
        rolldownOptions: {
          input: programs,
          output: {
            format: "cjs",
            dynamicImportInCjs: false,
            entryFileNames: "[name].js",
            chunkFileNames: "[name]-[hash].js",
          },
        },
      },
    },
  },
  test: {
    root: at("."),
    projects: [
      { test: { ...unitTests, name: "app", include: ["app/**/*.test.ts"] } },
      {
        test: {
          ...unitTests,
          name: "server",
          include: ["server/**/*.test.ts"],
          globalSetup: "server/setup/before-tests.ts",
        },
      },
    ],
  },
});
