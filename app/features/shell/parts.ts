// The parts of the page that the first paint does without.
import { lazyPart } from "../../ui/lazyPart.tsx";
import { afterPaint } from "./after-paint.ts";

export const SchemaPane = lazyPart(async () => (await import("../schema/SchemaPane.tsx")).SchemaPane);
export const Playground = lazyPart(async () => (await import("../playground/Playground.tsx")).Playground);
export const ReplyPane = lazyPart(async () => (await import("../reply/ReplyPane.tsx")).ReplyPane);
// These two stand beside the list, and must not hold it back.
export const ConnectionStatus = lazyPart(
  async () => (await afterPaint().then(() => import("../live/ConnectionStatus.tsx"))).ConnectionStatus,
);
export const SweepSection = lazyPart(
  async () => (await afterPaint().then(() => import("../sweep/SweepSection.tsx"))).SweepSection,
);
export const SearchDialog = lazyPart(async () => (await import("../search/SearchDialog.tsx")).SearchDialog);
