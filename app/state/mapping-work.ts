import { workerGroup } from "./documents.ts";

export const contractWork = workerGroup<typeof import("../workers/documents/contract.ts")>("contract");
