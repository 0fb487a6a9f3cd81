import { homedir } from "node:os";
import { resolve } from "node:path";

/** For a path that came through no shell: typed into the page, or written in a client's config. */
export const expandHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, homedir);

export const fullPath = (path: string): string => resolve(expandHome(path));

/** A root of an MCP server may be a `file:` URL, such as one of a folder on the server's own machine. */
export const fullRoot = (root: string): string => (/^file:/i.test(root) ? root : fullPath(root));
