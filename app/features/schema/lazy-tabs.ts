// The tabs that the first paint does not need.
import { lazyPart } from "../../ui/lazyPart.tsx";

export const SourceTab = lazyPart(async () => (await import("./SourceTab.tsx")).SourceTab);
export const UsageTab = lazyPart(async () => (await import("./UsageTab.tsx")).UsageTab);
export const ReferencesTab = lazyPart(async () => (await import("../diagram/ReferencesTab.tsx")).ReferencesTab);
export const TypesTab = lazyPart(async () => (await import("../types/TypesTab.tsx")).TypesTab);
export const InferPanel = lazyPart(async () => (await import("../infer/InferPanel.tsx")).InferPanel);
export const MappingPanel = lazyPart(async () => (await import("../mapping/MappingPanel.tsx")).MappingPanel);
