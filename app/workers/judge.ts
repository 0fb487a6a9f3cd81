// The only worker that may eval. The page ends it on a time-out, since nothing else stops a runaway pattern.
import * as replies from "./judge/replies.ts";
import * as values from "./judge/values.ts";
import { serveGroups } from "./serve.ts";

// The other groups' code is fetched when it is first called.
const later = import.meta.glob<object>(["./judge/*.ts", "!./judge/{replies,values,contracts}.ts", "!**/*.test.ts"]);

serveGroups((group) => {
  if (group === "replies") return replies;
  if (group === "values") return values;
  return later[`./judge/${group}.ts`]?.();
});
