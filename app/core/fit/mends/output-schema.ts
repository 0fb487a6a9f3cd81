// An MCP tool that declares no output schema.
import { inferOutputSchema } from "../../infer/infer.ts";
import type { JsonObject } from "../../json/value.ts";
import { without } from "../dialect.ts";
import { Samples, type Seen } from "../samples.ts";
import type { Mend } from "./mend.ts";

export const OUTPUT_SCHEMA = "output schema";

/** The name of a value that did not come as an object in `structuredContent`. */
export const UNSTRUCTURED = "unstructured";

const MOST_LESSONS = 200;

export class OutputSchemaMend implements Mend {
  /** A client refuses every result without `structuredContent` once the tool declares a schema. */
  isDeclarable = true;
  readonly #toolId: string;
  readonly #samples = new Samples();
  #lessons = 0;

  constructor(toolId: string) {
    this.#toolId = toolId;
  }

  take(seen: Seen): boolean {
    if (seen.name === UNSTRUCTURED) this.isDeclarable = false;
    return seen.value !== null && this.#samples.add(seen);
  }

  /** Takes in a value that the schema of the samples refused. `false` once it has had enough of them. */
  learn({ masked }: Seen): boolean {
    this.#lessons += 1;
    return this.#lessons <= MOST_LESSONS && this.#samples.values.push(masked()) > 0;
  }

  /** It names no dialect, since some clients know only draft 7, which reads these keywords alike. */
  get schema(): JsonObject | undefined {
    const { values } = this.#samples;
    return values.length === 0 ? undefined : without(inferOutputSchema(values).schema, "$schema", "$comment");
  }

  apply(tool: JsonObject): JsonObject {
    const outputSchema = this.isDeclarable && this.schema;
    return outputSchema ? { ...tool, outputSchema } : tool;
  }

  message(): string {
    return `Declare an output schema for ${this.#toolId}, inferred from its replies.`;
  }
}
