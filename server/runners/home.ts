import { homedir } from "node:os";

/** For a path that came through no shell: typed into the page, or written in a client's config. */
export const expandHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, homedir);
