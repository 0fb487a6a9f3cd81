import { createContext, use } from "react";
import type { Upload } from "../../core/form/files.ts";
import type { Json } from "../../core/json/value.ts";
import type { SchemaView } from "../../core/schema/model.ts";

/** What every field of one form shares. It stays the same while the user types, so that fields can be memoised. */
export type Form = {
  view: SchemaView;
  /** `undefined` unsets. `focus` names the field that takes the keyboard afterwards, when this one goes or changes. */
  edit(pointer: string, value: Json | undefined, focus?: string): void;
  startsFolded(pointer: string): boolean;
  upload?: Upload;
};

export const FormContext = createContext<Form | undefined>(undefined);

export const useForm = (): Form => use(FormContext) as Form;

/** Messages by data pointer. */
export const WarningsContext = createContext<ReadonlyMap<string, string[]>>(new Map());

/** What ties a control to its label, description and warnings. */
export type Labelling = { id: string; "aria-labelledby": string; "aria-describedby": string; "aria-required": boolean };
