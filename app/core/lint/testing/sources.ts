import { loadSource } from "../../sources/load.ts";

export const sourceFrom = (document: unknown) => loadSource({ name: "source.json", text: JSON.stringify(document) });

/** A well-formed tool with these fields laid over it. `undefined` removes one. */
export const toolWith = (fields: object) => ({ name: "probe", inputSchema: { type: "object" }, ...fields });

export const objectWith = (properties: object, more: object = {}) => ({ type: "object", properties, ...more });
