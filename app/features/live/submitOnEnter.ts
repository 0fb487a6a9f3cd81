import type { KeyboardEvent } from "react";

/** In a short form, Enter sends even from a box that can hold several lines. Shift+Enter begins a line. */
export function submitOnEnter(event: KeyboardEvent<HTMLFormElement>): void {
  const { key, shiftKey, target, nativeEvent } = event;
  if (key !== "Enter" || shiftKey || nativeEvent.isComposing || !(target instanceof HTMLTextAreaElement)) return;
  event.preventDefault();
  event.currentTarget.requestSubmit();
}
