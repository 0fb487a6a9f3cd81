// The only worker that may eval. The page ends it on a time-out, since nothing else stops a runaway pattern.
import * as replies from "./judge/replies.ts";
import * as values from "./judge/values.ts";
import { serveGroups } from "./serve.ts";

serveGroups((group) => {
  if (group === "replies") return replies;
  if (group === "values") return values;
  return group === "examples" ? import("./judge/examples.ts") : import("./judge/definitions.ts");
});
