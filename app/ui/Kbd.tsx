const isApple = /Mac|iPhone|iPad/.test(navigator.platform);

/** `Mod` is Command on Apple's systems and Ctrl elsewhere. */
export const keysLabel = (keys: string) => keys.replace("Mod+", isApple ? "⌘" : "Ctrl+");

export function Kbd({ keys }: { keys: string }) {
  return (
    <kbd aria-hidden className="rounded border border-current/25 px-1 font-normal font-sans text-2xs">
      {keysLabel(keys)}
    </kbd>
  );
}
