import { mappedSchemas } from "../../state/project/mapping-edit.ts";
import { notify, notifyError } from "../../state/view/notices.ts";
import { download } from "../../ui/download.ts";

/** The output schema of one mapped tool, or without `toolId` those of all. */
export async function downloadSchemas(sourceId: string, toolId?: string): Promise<void> {
  try {
    const { name, content, notices } = await mappedSchemas(sourceId, toolId);
    download(name, content);
    if (notices.length > 0) notify(notices.slice(0, 5).join("\n"), "info");
  } catch (error) {
    notifyError(error);
  }
}
