import { workerGroup } from "../sources/documents.ts";

export const contractWork = workerGroup<typeof import("../../workers/documents/contract.ts")>("contract");
