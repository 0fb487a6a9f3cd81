import { spawn } from "node:child_process";
import { dirname, resolve } from "node:path";
import type { Readable } from "node:stream";
import { text as readText } from "node:stream/consumers";
import { Hono } from "hono";
import { stream } from "hono/streaming";
import { own } from "../../../app/core/json/value.ts";
import { Problem } from "../../../app/core/problem.ts";
import type { ProjectRun } from "../../../app/core/project/report.ts";
import { variablesIn } from "../../../app/core/project/variables.ts";
import { distPath } from "../../dist-path.ts";
import { keepTail } from "../../runners/collect.ts";
import { filesIn } from "../../runners/payload.ts";

/** The checker of project files is loaded only for those who use one. */
const projectFile = () => import("../../project-file.ts");

/** What runs must be what the user was shown. */
async function unchanged({ path, revision }: ProjectRun) {
  const onDisk = await (await projectFile()).readProject(path);
  if (onDisk.revision !== revision) throw new Problem("The project file has changed since it was shown. Try again.");
  return onDisk;
}

/** Saved calls run in `outshape test` itself: the page gets CI's verdicts, and a slow one never stalls the proxy. */
async function startTest(run: ProjectRun, flags: string[]) {
  const { path } = await unchanged(run);
  const only = (run.only ?? []).map((name) => `--only=${name}`);
  const child = spawn(process.execPath, [distPath("server", "outshape.js"), "test", path, ...flags, ...only], {
    env: { ...process.env, ...run.values },
    stdio: ["ignore", "pipe", "pipe", "ipc"],
    windowsHide: true,
  });
  child.on("error", () => {});
  const { stdout, stderr } = child as { stdout: Readable; stderr: Readable };
  const log = keepTail(stderr);
  const complaint = new Promise<string>((done) => stderr.once("close", () => done(log().replace(/^outshape: /, ""))));
  return { stdout, complaint, cancel: () => child.connected && child.disconnect() };
}

export function projectRoutes(): Hono {
  return new Hono()
    .get("/project", async (context) =>
      context.json(await (await projectFile()).readProject(context.req.query("path") ?? "")),
    )
    .put("/project", async (context) => {
      const { path, text, revision } = await context.req.json<Record<"path" | "text" | "revision", string>>();
      return context.json((await (await projectFile()).writeProject(path, text, revision)) ?? null);
    })
    .get("/project/attachment", async (context) => {
      const { folder } = await (await projectFile()).readProject(context.req.query("path") ?? "");
      const bytes = await filesIn(folder)(context.req.query("name") ?? "");
      return context.body(bytes as Uint8Array<ArrayBuffer>, 200, { "content-type": "application/octet-stream" });
    })
    .post("/project/plan", async (context) => {
      const { stdout, complaint } = await startTest(await context.req.json(), ["--dry-run", "--json"]);
      const plan = JSON.parse((await readText(stdout)) || "{}");
      if (!plan.commands) throw new Problem(await complaint);
      return context.json(plan);
    })
    .post("/project/values", async (context) => {
      const run = await context.req.json<ProjectRun & { names: string[] }>();
      const { text = "" } = await unchanged(run);
      const names = variablesIn(text).filter((name) => run.names.includes(name));
      return context.json(Object.fromEntries(names.map((name) => [name, own(process.env, name)])));
    })
    .post("/project/run", async (context) => {
      const run = await context.req.json<ProjectRun>();
      const baseline = run.baseline && `--baseline=${resolve(dirname(run.path), run.baseline)}`;
      const flags = ["--json-lines", "--report-line", run.strict && "--strict", baseline].flatMap((flag) => flag || []);
      const { stdout, complaint, cancel } = await startTest(run, flags);
      if (context.req.raw.signal.aborted) cancel();
      return stream(context, async (lines) => {
        lines.onAbort(() => void cancel());
        for await (const chunk of stdout) await lines.write(chunk);
        const message = await complaint;
        if (message) await lines.writeln(JSON.stringify({ message }));
      });
    });
}
