import { expect, it } from "vitest";
import type { Json } from "../json/value.ts";
import { readBlock } from "./content.ts";

it.each<[Json, object, bytes?: string]>([
  [
    { type: "text", text: '{"n":9007199254740993}' },
    { text: '{\n  "n": 9007199254740993\n}' },
    '{"n":9007199254740993}',
  ],
  [{ type: "text", text: "x".repeat(12_005) }, { omitted: 5 }, "x".repeat(12_005)],
  [{ type: "image", mimeType: "image/png", data: btoa("bytes") }, { mediaType: "image/png" }, "bytes"],
  [{ type: "audio", data: "not base64!" }, { problem: "Its data is not base64." }],
  [
    { type: "resource_link", name: "Notes", uri: "file:///notes" },
    { title: "Notes", uri: "file:///notes" },
  ],
  [{ type: "resource", resource: { uri: "a:b", blob: btoa("bytes") } }, { uri: "a:b" }, "bytes"],
  [{ type: "video" }, { type: "video", text: '{\n  "type": "video"\n}' }, '{"type":"video"}'],
])("reads block %#", async (json, expected, bytes) => {
  const block = readBlock(json);
  expect(block).toMatchObject(expected);
  expect(await block.data?.text()).toBe(bytes);
});
