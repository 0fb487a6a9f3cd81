import { expect, test, vi } from "vitest";
import { writeClipboard } from "./clipboard.ts";

/** Safari's rule: a write must start before the click's handler returns. */
function click(handler) {
  let inGesture = true;
  let copied: string | undefined;
  async function write(text) {
    if (!inGesture) throw new Error("NotAllowedError");
    copied = await text.catch(() => Promise.reject(new Error("NotAllowedError")));
  }
  vi.stubGlobal(
    "ClipboardItem",
    class {
      constructor(types) {
        Object.assign(this, types);
      }
    },
  );
  const clipboard = {
    writeText: (text) => write(Promise.resolve(text)),
    write: ([item]) => write(item["text/plain"].then((blob) => blob.text())),
  };
  vi.stubGlobal("navigator", { clipboard });
  const done = handler();
  inGesture = false;
  return done.then(() => copied);
}

test("text that is at hand, and text that comes later, are copied within the gesture", async () => {
  expect(await click(() => writeClipboard("now"))).toBe("now");
  expect(await click(() => writeClipboard(new Promise((resolve) => setTimeout(resolve, 5, "later"))))).toBe("later");
});

test("a text that cannot be made gives its own reason", () =>
  expect(click(() => writeClipboard(Promise.reject(new Error("No example."))))).rejects.toThrow("No example."));
