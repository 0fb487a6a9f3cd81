/** The field that holds a value that is no object, as the MCP SDKs for Python and C# name it. */
export const WRAPPER_KEY = "result";
