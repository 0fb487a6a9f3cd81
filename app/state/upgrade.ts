// Release 0.1.0 knew fewer secrets. What it stored is masked again, once.
import type { Bound, CallSettings } from "../core/call/model.ts";
import type { Entry } from "../core/history/entry.ts";
import { isEntry } from "../core/history/shapes.ts";
import { replaceSecrets } from "../core/secrets/bound.ts";
import { replaceSecretsInUrl, replaceSecretWords } from "../core/secrets/inline.ts";
import { MASK } from "../core/secrets/mask.ts";
import type { Edit } from "./judge/edits.ts";
import { maskRunsAgain } from "./remask.ts";
import { maskArguments } from "./runs/calls.ts";
import { startSettings } from "./runs/settings.ts";
import { pageMasker, useSecrets } from "./secrets.ts";
import { useSources } from "./sources/sources.ts";
import { collection } from "./store/store.ts";
import { notifyError } from "./view/notices.ts";

const upgrades = collection<true>("upgrades");

/** Their schemas say which fields are passwords. */
function sourcesRead(): Promise<void> {
  return new Promise((resolve) => {
    const check = () => {
      const { restored, sources } = useSources.getState();
      if (!restored || sources.some(({ status }) => status === "opening")) return;
      stop();
      resolve();
    };
    const stop = useSources.subscribe(check);
    check();
  });
}

/** Resolves once every run is of version 2. Two tabs may do it at once, and one that closes leaves the rest for later. */
export async function upgradeStore(): Promise<void> {
  const [isDone] = await Promise.all([upgrades.get("masking"), upgradeRuns()]);
  if (isDone) return;
  maskOtherRecords()
    .then(() => upgrades.put("masking", true))
    .catch(notifyError);
}

async function upgradeRuns(): Promise<void> {
  const old = await collection<Entry>("runs", 1, isEntry).list();
  if (old.length === 0) return;
  await sourcesRead();
  const upgraded = collection<Entry>("runs", 2);
  await maskRunsAgain(
    old.map(([, entry]) => entry),
    (entry) => upgraded.put(entry.id, entry),
  );
}

async function rewrite<T>(name: string, mask: (value: T, key: string) => T | Promise<T>): Promise<void> {
  const records = collection<T>(name);
  for (const [key, value] of await records.list()) {
    const before = JSON.stringify(value);
    // A record of the wrong shape is passed over.
    const masked = await (async () => mask(value, key))().catch(() => value);
    // The user may have changed it meanwhile.
    if (JSON.stringify(masked) !== before && JSON.stringify(await records.get(key)) === before)
      await records.put(key, masked);
  }
}

async function maskOtherRecords(): Promise<void> {
  await Promise.all([startSettings(), sourcesRead()]);
  const masker = pageMasker();
  const hide = () => MASK;
  await rewrite<string>("drafts", (text, key) => {
    const source = useSources.getState().sources.find(({ id }) => key.startsWith(`${id} `));
    const byNames = () => masker.text(text);
    return source ? maskArguments(source.id, key.slice(source.id.length + 1), text).catch(byNames) : byNames();
  });
  await rewrite<Edit>("pasted", (edit) => ({ ...edit, content: masker.text(String(edit.content)) }));
  await rewrite<Bound>("destinations", (bound) =>
    replaceSecrets(bound, () => "", useSecrets.getState().plainVariables),
  );
  await rewrite<CallSettings>("settings", (settings) => ({
    ...settings,
    server: settings.server && replaceSecretsInUrl(settings.server, hide),
    argv: settings.argv && replaceSecretWords(settings.argv, hide, "field"),
  }));
}
