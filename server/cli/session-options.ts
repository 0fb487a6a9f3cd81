// What a session needs of this process and its terminal.
import type { SessionOptions, SessionProgress } from "../session/model.ts";
import { readStandardInput } from "./input.ts";
import { printError, showProgress } from "./output.ts";

function progressText(progress: SessionProgress): string {
  if (progress.step !== "calling") return `${progress.step === "opening" ? "Opening" : "Restarting"} ${progress.name}`;
  if (!progress.reported) return `Calling ${progress.toolId}`;
  const { progress: done, total, message = "" } = progress.reported;
  return `Calling ${progress.toolId}: ${total === undefined ? done : `${done}/${total}`} ${message}`;
}

async function signInWithBrowser(url: string): Promise<void> {
  printError(`The server asks you to sign in:\n${url}`);
  const { default: open } = await import("open");
  await open(url).catch(() => {});
}

export const terminalOptions = (): SessionOptions => ({
  env: process.env,
  onProgress: (progress) => showProgress(progressText(progress)),
  readText: readStandardInput,
  // Only a person can sign in.
  showSignIn: process.stderr.isTTY ? signInWithBrowser : undefined,
});
