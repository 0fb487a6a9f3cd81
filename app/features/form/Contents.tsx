import type { Control } from "../../core/form/control.ts";
import { isObject, type Json } from "../../core/json/value.ts";
import { ListItems } from "./ListItems.tsx";
import { ObjectFields } from "./ObjectFields.tsx";

export type ContentsProps<Value> = { control: Control; pointer: string; value: Value };

export function Contents({ value, ...rest }: ContentsProps<Json>) {
  if (Array.isArray(value)) return <ListItems {...rest} value={value} />;
  return isObject(value) ? <ObjectFields {...rest} value={value} /> : null;
}
