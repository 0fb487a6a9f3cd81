import type { OnDisk } from "../../core/wire/on-disk.ts";
import { proxyJson } from "../proxy/proxy.ts";

export const lookOnDisk = (text: string): Promise<OnDisk> => proxyJson("/disk/entry", { json: { text } });

export const descriptionsIn = (folder: string): Promise<string[]> =>
  proxyJson("/disk/descriptions", { json: { text: folder } });
