import { ReplyPane } from "../reply/ReplyPane.tsx";

export function Playground({ sourceId, toolId }: { sourceId: string; toolId: string }) {
  return <ReplyPane sourceId={sourceId} target={{ tool: toolId }} />;
}
