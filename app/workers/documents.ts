// The worker that holds every open source. Each file in `documents/` is a group of functions for the page.
import * as open from "./documents/open.ts";
import { serveGroups } from "./serve.ts";

// A group's code is fetched when it is first called, so that opening a source waits for none of it.
const groups = import.meta.glob<object>(["./documents/*.ts", "!**/open.ts", "!**/*.test.ts"]);

serveGroups((group) => (group === "open" ? open : groups[`./documents/${group}.ts`]?.()));
