// The worker that holds every open source. Each file in `documents/` is a group of functions for the page.
import { serveGroups } from "./serve.ts";

// A group's code is fetched when it is first called, so that the start screen needs none of it.
const groups = import.meta.glob<object>(["./documents/*.ts", "!**/*.test.ts"]);

serveGroups((group) => groups[`./documents/${group}.ts`]?.());
