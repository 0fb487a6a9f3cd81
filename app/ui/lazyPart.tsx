import { type ComponentType, type ReactNode, useEffect, useState } from "react";

/**
 * A component whose code is fetched on first use, or by `preload`. React's own `lazy` suspends even when the code
 * is already here, then holds the content back for 300 ms, and never tries again after a failure.
 */
export function lazyPart<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Waiting?: (props: NoInfer<Props>) => ReactNode,
) {
  let Loaded: ComponentType<Props> | undefined;
  const preload = async () => {
    Loaded = await load();
  };

  function Part(props: Props) {
    const [result, setResult] = useState<{ error?: unknown } | undefined>(Loaded && {});
    useEffect(() => {
      if (result) return;
      preload().then(
        () => setResult({}),
        (error) => setResult({ error }),
      );
    }, [result]);
    if (result?.error) throw result.error;
    return Loaded ? <Loaded {...props} /> : Waiting && <Waiting {...props} />;
  }

  return Object.assign(Part, { preload });
}
