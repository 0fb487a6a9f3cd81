import { useMemo, useState } from "react";
import { membersOf, takesEntries } from "../../core/form/members.ts";
import { childPointer } from "../../core/json/pointer.ts";
import { type JsonObject, own } from "../../core/json/value.ts";
import { SearchInput } from "../../ui/inputs.tsx";
import type { ContentsProps } from "./Contents.tsx";
import { useForm } from "./context.ts";
import { Entries } from "./Entries.tsx";
import { Field } from "./Field.tsx";
import { More, PAGE } from "./More.tsx";

/** Below the top, few unset fields are drawn at first, or they would bury those that are set. */
const FIRST_NESTED = 6;

export function ObjectFields({ control, pointer, value }: ContentsProps<JsonObject>) {
  const { view } = useForm();
  const members = useMemo(() => membersOf(view, control), [view, control]);
  const declared = useMemo(() => new Set(members.map(({ key }) => key)), [members]);
  const [limit, setLimit] = useState(pointer === "" || pointer === "/body" ? PAGE : FIRST_NESTED);
  const [search, setSearch] = useState("");
  // A field that was set stays in sight when it is unset.
  const [wereSet] = useState(() => new Set<string>());
  for (const { key } of members) if (wereSet.size < limit + PAGE && Object.hasOwn(value, key)) wereSet.add(key);

  const matching = members.filter(({ key }) => key.toLowerCase().includes(search.trim().toLowerCase()));
  const shown = matching.filter(
    ({ key, required }, index) =>
      index < limit + (required ? PAGE : 0) || matching.length <= limit + 2 || wereSet.has(key),
  );

  return (
    <>
      {members.length > PAGE && (
        <SearchInput
          label="Find an argument"
          className="mr-7"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      {shown.map(({ key, schema, required }) => (
        <Field
          key={key}
          name={key}
          schema={schema}
          pointer={childPointer(pointer, key)}
          value={own(value, key)}
          required={required}
        />
      ))}
      {matching.length === 0 && search !== "" && <p className="text-faint text-xs">No argument has that name.</p>}
      <div className="empty:hidden">
        <More hidden={matching.length - shown.length} noun="field" onMore={() => setLimit(limit + PAGE)} />
      </div>
      <Entries {...{ control, pointer, value, declared }} canAdd={takesEntries(control)} />
    </>
  );
}
