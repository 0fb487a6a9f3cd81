import type { CallSettings } from "../../core/call/model.ts";
import { serverUrl } from "../../core/call/server.ts";
import { shellWords } from "../../core/call/shell.ts";
import type { Tool } from "../../core/model.ts";
import { messageOf } from "../../core/problem.ts";
import { replaceSecretWords } from "../../core/secrets/inline.ts";
import { MASK } from "../../core/secrets/mask.ts";
import type { Program, SourceOrigin } from "../../core/wire/origin.ts";
import { useProxyTrouble } from "../proxy/proxy.ts";
import { maskText } from "../secrets.ts";
import { useTool } from "../sources/tool.ts";
import { originOf, useSettings } from "./settings.ts";

type CallTarget = {
  /** The origin or the command that a run goes to, and that its secrets are bound to. */
  where?: string;
  /** Why the tool cannot be run now. */
  unavailable?: string;
  /** The media type chosen for the request body. */
  mediaType?: string;
};

const commandOf = ({ command, args }: Program) =>
  maskText(shellWords([command, ...replaceSecretWords(args, () => MASK)]));

function targetOf(tool: Tool, origin: SourceOrigin | undefined, settings: CallSettings): CallTarget {
  if (origin?.kind === "mcp-stdio") return { where: commandOf(origin.program) };
  if (origin?.kind === "mcp-http") return { where: new URL(origin.url).origin };
  if (tool.kind === "mcp") return { unavailable: "This is a saved tool list. Open the live server to run its tools." };
  if (tool.kind === "mtp") {
    return settings.program
      ? { where: commandOf(settings.program) }
      : { unavailable: "Name the program under Request." };
  }
  try {
    return { where: serverUrl(tool, settings).origin };
  } catch (error) {
    return { unavailable: messageOf(error) };
  }
}

export function useCallTarget(sourceId: string, toolId: string): CallTarget {
  const tool = useTool(sourceId, toolId);
  const settings = useSettings(sourceId, toolId);
  const trouble = useProxyTrouble();
  const target = tool && targetOf(tool, originOf(sourceId), settings);
  return { ...target, unavailable: trouble ?? target?.unavailable, mediaType: settings.mediaType };
}
