import { jqPath, samplePointer } from "../../core/explore/field-path.ts";
import type { SchemaRef } from "../../core/explore/names.ts";
import type { FieldDetails } from "../../core/explore/row.ts";
import { explorer } from "../../state/explore.ts";
import { copyText } from "../../state/notices.ts";
import type { MenuItem } from "../../ui/Menu.tsx";

export const copyItems = (subject: SchemaRef, { key, path, at }: FieldDetails): MenuItem[] => [
  { label: "JSON Pointer", disabled: path.length === 0, onSelect: () => copyText("the pointer", samplePointer(path)) },
  { label: "jq path", onSelect: () => copyText("the jq path", jqPath(path)) },
  { label: "Pointer into the source", disabled: !at, onSelect: () => copyText("the pointer", at ?? "") },
  "separator",
  { label: "Standalone schema", onSelect: () => copyText("the schema", explorer.standaloneText(subject, key)) },
];
