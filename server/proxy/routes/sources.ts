import { Hono } from "hono";
import { Problem } from "../../../app/core/problem.ts";
import type { SourceRequest } from "../../../app/core/wire/origin.ts";
import { fullPath, fullRoot } from "../../runners/home.ts";
import type { ProxyContext } from "../context.ts";

/** A source outlives this launch, so it must not depend on the folder that the proxy happens to run in. */
function anchored(given: SourceRequest): SourceRequest {
  const request = given.overlays ? { ...given, overlays: given.overlays.map(fullPath) } : given;
  if (request.kind === "file") {
    return { ...request, path: fullPath(request.path), root: request.root && fullPath(request.root) };
  }
  const roots = "roots" in request && request.roots && { roots: request.roots.map(fullRoot) };
  if (!("program" in request)) return { ...request, ...roots };
  return { ...request, ...roots, program: { ...request.program, cwd: fullPath(request.program.cwd ?? ".") } };
}

export function sourceRoutes({ sources }: ProxyContext): Hono {
  return new Hono()
    .get("/sources", (context) => context.json(sources.list()))
    .post("/sources", async (context) => {
      const { parseSourceRequest } = await import("../request-schema.ts");
      const request = anchored(parseSourceRequest(await context.req.json().catch(() => undefined)));
      return context.json((await sources.open(request)).status);
    })
    .post("/disk/:question{entry|descriptions}", async (context) => {
      const { descriptionsIn, lookAt } = await import("../../open/typed-path.ts");
      const entry = lookAt(String((await context.req.json()).text));
      return context.json(
        context.req.param("question") === "entry"
          ? { ...entry, home: fullPath("~") }
          : await descriptionsIn(entry.path),
      );
    })
    .get("/sources/:id/:part{text|files}", (context) => {
      const { id, part } = context.req.param();
      const bytes = sources.entry(id).snapshot?.[part === "text" ? "text" : "files"];
      if (!bytes) throw new Problem("This source has no such text.");
      return new Response(bytes as Uint8Array<ArrayBuffer>, {
        headers: { "content-type": "application/octet-stream" },
      });
    })
    .post("/sources/:id/edits", async (context) => {
      const { editFiles } = await import("../edit-files.ts");
      return context.json(
        await editFiles(sources.entry(context.req.param("id")), await context.req.json().catch(() => undefined)),
      );
    })
    .delete("/sources/:id", async (context) => {
      await sources.close(context.req.param("id"));
      return context.body(null, 204);
    });
}
