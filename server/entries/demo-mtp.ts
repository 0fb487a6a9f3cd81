import { parseArgs } from "node:util";
import { messageOf } from "../../app/core/problem.ts";
import { TASK_COMMANDS, TASKS_DESCRIPTION } from "../demo/mtp-commands.ts";

async function run(): Promise<string> {
  const { values, positionals } = parseArgs({
    options: { "mtp-describe": { type: "boolean" }, status: { type: "string" } },
    allowPositionals: true,
  });
  if (values["mtp-describe"]) return JSON.stringify(TASKS_DESCRIPTION);
  const [name, ...rest] = positionals;
  const command = TASK_COMMANDS.find((each) => each.name === name);
  if (!command) throw new Error(`The commands are ${TASK_COMMANDS.map((each) => each.name).join(", ")}.`);
  return command.run(values, rest);
}

run().then(console.log, (error) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
