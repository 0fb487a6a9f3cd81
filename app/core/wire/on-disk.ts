/** What the proxy finds at a text that the user typed, when all of it is read as one path. */
export type OnDisk = {
  kind: "file" | "folder" | "program" | "nothing";
  /** In full, and without quotes or escapes. */
  path: string;
  /** What `~` stands for, should the text be a command. */
  home?: string;
};

export const unquoted = (text: string): string => text.trim().replace(/^(["'])(.*)\1$|^[“‘](.*)[”’]$/, "$2$3");
