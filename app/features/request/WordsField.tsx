import { useState } from "react";
import { shellWords } from "../../core/call/shell.ts";
import { splitWords } from "../../core/call/words.ts";
import { messageOf } from "../../core/problem.ts";
import { Textarea } from "../../ui/inputs.tsx";

type Props = { label: string; words: string[]; placeholder?: string; onChange(words: string[]): void };

/** Words, typed and quoted as for a shell. While the field has focus, it keeps the user's own spelling. */
export function WordsField({ label, words, placeholder, onChange }: Props) {
  const [typed, setTyped] = useState<{ text: string; error?: string }>();
  function type(text: string) {
    try {
      onChange(splitWords(text));
      setTyped({ text });
    } catch (error) {
      setTyped({ text, error: messageOf(error) });
    }
  }
  return (
    <>
      <Textarea
        mono
        rows={1}
        aria-label={label}
        aria-invalid={typed?.error !== undefined}
        className="field-sizing-content max-h-40 resize-none"
        placeholder={placeholder}
        value={typed?.text ?? shellWords(words)}
        onChange={(event) => type(event.target.value)}
        onBlur={() => typed?.error || setTyped(undefined)}
      />
      {typed?.error && <p className="text-danger text-xs">{typed.error}</p>}
    </>
  );
}
