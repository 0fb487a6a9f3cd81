// Takes the place of the MCP client's `_shims` in the bundle. Theirs holds a second copy of Ajv, which every start
// would load and nothing would use: the runner hands the SDK stand-ins, and Outshape judges the real replies itself.
import type { jsonSchemaValidator } from "@modelcontextprotocol/client";

export const CORS_IS_POSSIBLE = false;

export class DefaultJsonSchemaValidator implements jsonSchemaValidator {
  getValidator(): never {
    throw new Error("The SDK was asked to validate a reply.");
  }
}
