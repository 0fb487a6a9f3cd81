import { create } from "zustand";
import { messageOf } from "../../core/problem.ts";

export type Notice = {
  message: string;
  tone: "info" | "success" | "warning" | "danger";
  action?: { label: string; run: () => void };
};

const MOST_SHOWN = 4;

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

/** Shows a toast. Warnings and errors stay until they are dismissed, and a repeat replaces its twin. */
export function notify(message: string, tone: Notice["tone"] = "info", action?: Notice["action"]): void {
  const notice = { message, tone, action };
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((other) => other.message !== message), notice].slice(-MOST_SHOWN),
  }));
  if (tone === "info" || tone === "success") setTimeout(() => dismissNotice(notice), action ? 10_000 : 4000);
}

export const notifyError = (error: unknown): void => notify(messageOf(error), "danger");

export function dismissNotice(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }));
}
