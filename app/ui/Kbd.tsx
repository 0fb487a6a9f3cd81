const isApple = /Mac|iPhone|iPad/.test(navigator.platform);

/** `Mod` in `keys` is Command on Apple's systems and Ctrl elsewhere. */
export function Kbd({ keys }: { keys: string }) {
  return (
    <kbd aria-hidden className="rounded border border-current/25 px-1 font-normal font-sans text-2xs">
      {keys.replace("Mod+", isApple ? "⌘" : "Ctrl+")}
    </kbd>
  );
}
