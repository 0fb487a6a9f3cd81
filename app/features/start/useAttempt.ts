import { useState } from "react";
import { messageOf } from "../../core/problem.ts";

/** Runs the user's action, and holds whether it is under way and why it failed. */
export function useAttempt() {
  const [state, setState] = useState<{ busy?: boolean; problem?: string }>({});
  async function attempt(work: () => Promise<unknown>): Promise<void> {
    setState({ busy: true });
    try {
      await work();
      setState({});
    } catch (error) {
      setState({ problem: messageOf(error) });
    }
  }
  return { ...state, attempt };
}
