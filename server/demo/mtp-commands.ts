import { text as readAll } from "node:stream/consumers";
import type { Json, JsonObject } from "../../app/core/json/value.ts";
import { arrayOf, record, text } from "./schemas.ts";

type DemoCommand = {
  name: string;
  description: string;
  args?: { name: string; type: string; description: string; default?: Json; values?: string[] }[];
  stdin?: { contentType: string; description: string };
  schema: JsonObject;
  example: string;
  /** Returns what it prints, and throws to fail. */
  run(flags: Record<string, unknown>, positionals: string[]): string | Promise<string>;
};

const TASKS = [
  { id: 1, title: "Water the plants", done: true, due: "2026-05-01", tags: ["home"] },
  { id: 2, title: "Renew the certificate", done: false, due: "2026-05-12", tags: ["work", "urgent"] },
  { id: 3, title: "Book the train", done: false, due: "2026-06-02", tags: [] },
];

const task = record({
  id: { type: "integer", minimum: 1 },
  title: text("What is to be done."),
  done: { type: "boolean" },
  due: text("The last day for it.", { format: "date" }),
  tags: arrayOf({ type: "string" }),
});
const count = { type: "integer", minimum: 0 };

export const TASK_COMMANDS: DemoCommand[] = [
  {
    name: "list",
    description: "List the tasks. **Faulty:** an empty list of tags comes out as `null`, as a nil slice does in Go.",
    args: [{ name: "--status", type: "enum", values: ["all", "open"], default: "all", description: "Which tasks." }],
    schema: arrayOf(task),
    example: "list --status=open",
    run({ status }) {
      const chosen = TASKS.filter(({ done }) => status !== "open" || !done);
      return JSON.stringify(chosen.map((each) => ({ ...each, tags: each.tags.length > 0 ? each.tags : null })));
    },
  },
  {
    name: "stats",
    description: "Count the tasks. **Faulty:** a share is given in per cent, and a required count is missing.",
    schema: record({ open: count, overdue: count, doneShare: { type: "number", minimum: 0, maximum: 1 } }),
    example: "stats",
    run: () => JSON.stringify({ open: 2, doneShare: 33.3 }),
  },
  {
    name: "export",
    description: "Print every task. **Faulty:** a log line goes to standard output, before the JSON.",
    schema: arrayOf(task),
    example: "export",
    run: () => `Exporting ${TASKS.length} tasks...\n${JSON.stringify(TASKS)}`,
  },
  {
    name: "show",
    description: "Show one task. **Right.** An id that it does not know gives a tool error.",
    args: [{ name: "id", type: "integer", default: 1, description: "The task's id." }],
    schema: task,
    example: "show 2",
    run(_, [wanted = "1"]) {
      const found = TASKS.find(({ id }) => String(id) === wanted);
      if (!found) throw new Error(`There is no task ${wanted}.`);
      return JSON.stringify(found);
    },
  },
  {
    name: "parse",
    description: "Turn a note into titles, one for each line. **Right.**",
    stdin: { contentType: "text/plain", description: "The note." },
    schema: record({ titles: arrayOf({ type: "string", minLength: 1 }) }),
    example: "parse < note.txt",
    run: async () => JSON.stringify({ titles: (await readAll(process.stdin)).match(/\S.*/g) ?? [] }),
  },
];

export const TASKS_DESCRIPTION = {
  specVersion: "2026-02-07",
  name: "tasks-demo",
  version: "1.0",
  description: "A small MTP program with a made-up list of tasks. Choose `list` and run it to see a fault marked.",
  commands: TASK_COMMANDS.map(({ name, description, args, stdin, schema, example }) => ({
    name,
    description,
    args,
    stdin,
    stdout: { contentType: "application/json", schema },
    examples: [{ command: `tasks-demo ${example}` }],
  })),
};
