import { Plus } from "lucide-react";
import { useState } from "react";
import { controlOf } from "../../core/form/control.ts";
import { unusedKey, withKeyRenamed } from "../../core/form/edit.ts";
import { entrySchema } from "../../core/form/members.ts";
import { blankValue } from "../../core/form/start.ts";
import { childPointer } from "../../core/json/pointer.ts";
import { type JsonObject, own } from "../../core/json/value.ts";
import { Button } from "../../ui/Button.tsx";
import { Input } from "../../ui/inputs.tsx";
import type { ContentsProps } from "./Contents.tsx";
import { useForm } from "./context.ts";
import { Field } from "./Field.tsx";
import { More, PAGE } from "./More.tsx";

type EntriesProps = ContentsProps<JsonObject> & { declared: Set<string>; canAdd: boolean };

/** The keys of an object that its schema does not declare: a map's entries, or strays from the JSON view. */
export function Entries({ control, pointer, value, declared, canAdd }: EntriesProps) {
  const { view, edit } = useForm();
  const [limit, setLimit] = useState(PAGE);
  // A row keeps its identity and its place while its key is typed, though JavaScript moves numeric keys to the front.
  const [rows] = useState(() => ({ ids: new Map<string, number>(), next: 0 }));
  const keys = Object.keys(value).filter((key) => !declared.has(key));
  for (const key of keys) if (!rows.ids.has(key)) rows.ids.set(key, rows.next++);
  const idOf = (key: string) => rows.ids.get(key) ?? 0;
  const schema = entrySchema(control);

  function rename(from: string, to: string): boolean {
    if (to === from) return true;
    if (declared.has(to) || Object.hasOwn(value, to)) return false;
    rows.ids.set(to, idOf(from)).delete(from);
    edit(pointer, withKeyRenamed(value, from, to));
    return true;
  }

  function add() {
    const key = unusedKey({ ...value, ...Object.fromEntries([...declared].map((each) => [each, null])) });
    rows.ids.delete(key);
    setLimit(Math.max(limit, keys.length + 1));
    edit(childPointer(pointer, key), blankValue(view, controlOf(view, schema)), childPointer(pointer, key));
  }

  return (
    <>
      {keys
        .sort((a, b) => idOf(a) - idOf(b))
        .slice(0, limit)
        .map((key) => (
          <Field
            key={idOf(key)}
            name={key}
            schema={schema}
            pointer={childPointer(pointer, key)}
            value={own(value, key)}
            removable
            keyBox={<KeyBox name={key} rename={rename} />}
          />
        ))}
      <div className="empty:hidden">
        <More hidden={keys.length - limit} noun="key" onMore={() => setLimit(limit + PAGE)} />
        {canAdd && keys.length <= limit && (
          <Button data-add variant="ghost" size="sm" icon={Plus} onClick={add}>
            Add key
          </Button>
        )}
      </div>
    </>
  );
}

/** A key that is taken may be on the way to a free one, so it stays in the box but overwrites nothing. */
function KeyBox({ name, rename }: { name: string; rename: (from: string, to: string) => boolean }) {
  const [taken, setTaken] = useState<string>();
  return (
    <>
      <Input
        mono
        aria-label="Key"
        aria-invalid={taken !== undefined}
        className="w-full"
        value={taken ?? name}
        onChange={({ target }) => setTaken(rename(name, target.value) ? undefined : target.value)}
        onBlur={() => setTaken(undefined)}
      />
      {taken !== undefined && <span className="text-danger text-xs">This key is taken.</span>}
    </>
  );
}
