import { Plus } from "lucide-react";
import { useState } from "react";
import { controlOf } from "../../core/form/control.ts";
import { fileModeOf } from "../../core/form/files.ts";
import { itemSchema } from "../../core/form/members.ts";
import { blankValue } from "../../core/form/start.ts";
import { childPointer } from "../../core/json/pointer.ts";
import type { Json } from "../../core/json/value.ts";
import { Button } from "../../ui/Button.tsx";
import type { ContentsProps } from "./Contents.tsx";
import { useForm } from "./context.ts";
import { Field } from "./Field.tsx";
import { FileButton } from "./FileButton.tsx";
import { More, PAGE } from "./More.tsx";

export function ListItems({ control, pointer, value }: ContentsProps<Json[]>) {
  const { view, edit } = useForm();
  const [limit, setLimit] = useState(PAGE);
  const [rows, setRows] = useState({ count: value.length, removals: 0 });
  // A removal shifts the items, and a row must not keep the variant or the fold of the one that stood there.
  if (rows.count !== value.length) {
    setRows({ count: value.length, removals: rows.removals + Number(value.length < rows.count) });
  }
  const nextSchema = itemSchema(control, value.length);
  const next = controlOf(view, nextSchema);

  function add(items: Json[]) {
    setLimit(Math.max(limit, value.length + items.length));
    edit(pointer, [...value, ...items], childPointer(pointer, value.length));
  }

  return (
    <>
      {value.slice(0, limit).map((item, index) => (
        <Field
          // biome-ignore lint/suspicious/noArrayIndexKey: an item has no identity but its place
          key={`${rows.removals} ${index}`}
          name={`[${index}]`}
          schema={itemSchema(control, index) || true}
          pointer={childPointer(pointer, index)}
          value={item}
          removable
        />
      ))}
      <div className="flex gap-1">
        <More hidden={value.length - limit} noun="item" onMore={() => setLimit(limit + PAGE)} />
        {value.length <= limit && nextSchema !== false && (
          <Button data-add variant="ghost" size="sm" icon={Plus} onClick={() => add([blankValue(view, next)])}>
            Add item
          </Button>
        )}
        {value.length <= limit && fileModeOf(next.schema) && (
          <FileButton pointer={pointer} schema={next.schema} multiple onPick={add} />
        )}
      </div>
    </>
  );
}
