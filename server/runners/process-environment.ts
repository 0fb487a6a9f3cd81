export type Environment = Record<string, string | undefined>;

/** The variables that the MCP SDK hands to a server. They are listed here so that a program can start before it loads. */
const INHERITED =
  process.platform === "win32"
    ? "APPDATA COMSPEC HOMEDRIVE HOMEPATH LOCALAPPDATA PATH PATHEXT PROCESSOR_ARCHITECTURE PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86) PROGRAMW6432 SYSTEMDRIVE SYSTEMROOT TEMP USERNAME USERPROFILE WINDIR"
    : "HOME LOGNAME PATH SHELL TERM USER";

export function minimalEnvironment(from: Environment = process.env): Record<string, string> {
  const environment: Record<string, string> = {};
  for (const name of INHERITED.split(" ")) {
    const value = from[name];
    // A value that starts with `()` is a shell function.
    if (value !== undefined && !value.startsWith("()")) environment[name] = value;
  }
  return environment;
}
