import { type DependencyList, useEffect, useMemo, useState } from "react";
import { messageOf } from "../core/problem.ts";

export type Query<Value> = {
  /** The answer for the present dependencies. */
  value?: Value;
  /** The last answer, kept while the next is on its way. */
  latest?: Value;
  error?: string;
  pending: boolean;
};

/** Asks again when `dependencies` change, and drops late answers. `ask` returns undefined to ask nothing. */
export function useQuery<Value>(ask: () => Promise<Value> | undefined, dependencies: DependencyList): Query<Value> {
  // biome-ignore lint/correctness/useExhaustiveDependencies: the caller lists them
  const question = useMemo(() => ask, dependencies);
  const [answer, setAnswer] = useState<{ question: unknown; value?: Value; error?: string }>();

  useEffect(() => {
    let wanted = true;
    Promise.resolve(question()).then(
      (value) => wanted && setAnswer({ question, value }),
      (error) => wanted && setAnswer({ question, error: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [question]);

  if (answer?.question !== question) return { latest: answer?.value, pending: true };
  return { value: answer.value, latest: answer.value, error: answer.error, pending: false };
}
