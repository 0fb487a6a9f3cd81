import { type Sought, whereaboutsOf } from "../../core/lint/whereabouts.ts";
import { sourceById } from "./open.ts";

export const whereabouts = (sourceId: string, sought: Sought) => whereaboutsOf(sourceById(sourceId), sought);
