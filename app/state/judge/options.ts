import { create } from "zustand";
import type { JudgeOptions } from "../../core/verdict/model.ts";

/** `round` changes whenever the verdicts given so far may no longer hold. */
export const useJudging = create<JudgeOptions & { round: number }>(() => ({ formats: "assert", round: 0 }));

export const judgeAgain = (): void => useJudging.setState(({ round }) => ({ round: round + 1 }));

export const setFormats = (formats: JudgeOptions["formats"]): void => useJudging.setState({ formats });

export const judgeOptions = (): JudgeOptions => ({ formats: useJudging.getState().formats });
