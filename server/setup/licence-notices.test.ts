import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { distPath } from "../dist-path.ts";

test.each([
  ["page", "react-dom", "Permission is hereby granted"],
  ["page", "monaco-editor", "Microsoft Corporation"],
  ["page", "ajv", "Evgeny Poberezkin"],
  ["page", "tailwindcss", "Tailwind Labs"],
  ["page", "@fontsource-variable/inter", "SIL OPEN FONT LICENSE"],
  ["page", "@fontsource-variable/jetbrains-mono", "SIL OPEN FONT LICENSE"],
  ["server", "@modelcontextprotocol/client", "Apache License"],
  ["server", "ajv", "Evgeny Poberezkin"],
])("dist/%s carries the licence of %s", (folder, name, words) => {
  const notices = readFileSync(distPath(folder, "THIRD-PARTY-NOTICES.txt"), "utf8").split(`${"=".repeat(80)}\n`);
  expect(notices.find((notice) => notice.startsWith(`${name} `))).toContain(words);
});
