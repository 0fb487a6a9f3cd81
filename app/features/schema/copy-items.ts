import { jqPath, samplePointer } from "../../core/explore/field-path.ts";
import type { SchemaRef } from "../../core/explore/names.ts";
import type { FieldDetails } from "../../core/explore/row.ts";
import { Problem } from "../../core/problem.ts";
import { checkedExampleText } from "../../state/judge/judge.ts";
import { explorer } from "../../state/view/explore.ts";
import type { MenuItem } from "../../ui/Menu.tsx";
import { copyText } from "../shell/copy-text.ts";

export const copyItems = (subject: SchemaRef, { key, path, at }: FieldDetails): MenuItem[] => [
  { label: "JSON Pointer", disabled: path.length === 0, onSelect: () => copyText("the pointer", samplePointer(path)) },
  { label: "jq path", onSelect: () => copyText("the jq path", jqPath(path)) },
  { label: "Pointer into the source", disabled: !at, onSelect: () => copyText("the pointer", at ?? "") },
  "separator",
  { label: "Standalone schema", onSelect: () => copyText("the schema", explorer.standaloneText(subject, key)) },
  { label: "Example value", onSelect: () => copyText("a valid example", validExample(subject, key)) },
];

async function validExample(subject: SchemaRef, key: string): Promise<string> {
  const side = "side" in subject.selector ? subject.selector.side : undefined;
  const { text, valid } = await checkedExampleText(await explorer.bundleText(subject, key), side);
  if (!valid) throw new Problem("no value was found that this schema accepts.");
  return text;
}
