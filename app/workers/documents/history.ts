import { type Comparison, compareRuns, type Side } from "../../core/history/compare.ts";

type Kept = Omit<Side, "body"> & { body?: Blob };

const read = async ({ body, ...rest }: Kept): Promise<Side> => ({
  ...rest,
  body: body && new Uint8Array(await body.arrayBuffer()),
});

export const compare = async (a: Kept, b: Kept): Promise<Comparison> => compareRuns(await read(a), await read(b));
