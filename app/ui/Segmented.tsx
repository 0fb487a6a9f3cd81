import { useId } from "react";

type SegmentedProps<Id extends string> = {
  label: string;
  options: readonly { id: Id; label: string }[];
  value: Id;
  onChange: (id: Id) => void;
};

/** A small group of radio buttons, for a choice between two to four views or modes. */
export function Segmented<Id extends string>({ label, options, value, onChange }: SegmentedProps<Id>) {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className="inline-flex shrink-0 self-center rounded-md bg-hover p-0.5">
      {options.map((option) => (
        <label
          key={option.id}
          className="relative flex h-5.5 items-center rounded px-2 font-medium text-muted text-xs has-checked:bg-surface has-checked:text-ink has-checked:shadow-xs"
        >
          <input
            type="radio"
            name={name}
            checked={option.id === value}
            onChange={() => onChange(option.id)}
            className="absolute inset-0 cursor-pointer appearance-none rounded"
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
