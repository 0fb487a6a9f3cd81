import { messageOf } from "../../core/problem.ts";
import { notify } from "../../state/view/notices.ts";
import { writeClipboard } from "../../ui/clipboard.ts";

/** For menu items; a button of its own is a `CopyButton`. `what` names the text, as in "the pointer". */
export async function copyText(what: string, text: string | Promise<string>): Promise<void> {
  try {
    await writeClipboard(text);
    notify(`Copied ${what}.`, "success");
  } catch (error) {
    notify(`Could not copy ${what}: ${messageOf(error)}`, "danger");
  }
}
