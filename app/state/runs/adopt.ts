// Puts a whole request into the playground: a run from the history, or a saved call.
import type { Bound, Pair } from "../../core/call/model.ts";
import { destinationOf } from "../../core/call/settings.ts";
import { withoutMasks } from "../../core/form/masks.ts";
import { type Entered, enteredFor } from "../../core/history/sent.ts";
import { equalJson } from "../../core/json/equal.ts";
import { type Json, own } from "../../core/json/value.ts";
import type { Tool } from "../../core/model.ts";
import { bindingOf } from "../../core/secrets/bound.ts";
import { isMasked } from "../../core/secrets/mask.ts";
import { mapStrings } from "../../core/secrets/strings.ts";
import { useSecrets } from "../secrets.ts";
import { notify } from "../view/notices.ts";
import { swapDraft } from "./drafts.ts";
import { choicesOf, chooseForSource, chooseForTool, enterFor, originOf, settingsFor } from "./settings.ts";

type Adoption = {
  sourceId: string;
  tool: Tool;
  argumentsText: string;
  /** A mask in it leaves its field blank. Unset, the settings stay. */
  entered?: Entered;
  /** Whether credentials that the request does not have are taken away, so that Run sends just that request. */
  isExact?: boolean;
};

/** What it replaces can be had back. */
export function adopt({ sourceId, tool, argumentsText, entered, isExact }: Adoption): void {
  const undoDraft = swapDraft(sourceId, tool.id, withoutMasks(argumentsText));
  const undoSettings = entered && tool.kind !== "mcp" ? swapSettings(sourceId, tool, entered, isExact) : undefined;
  const parts = [undoDraft && "arguments", undoSettings && "request settings"].filter(Boolean);
  if (parts.length === 0) return;
  const run = () => {
    undoDraft?.();
    undoSettings?.();
  };
  notify(`The ${parts.join(" and ")} were replaced.`, "info", { label: "Undo", run });
}

/** Where the settings name no usable destination, nothing is entered for one. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function swapSettings(sourceId: string, tool: Tool, { choices, bound }: Entered, isExact = false) {
  const inUse = () => JSON.parse(JSON.stringify(attempt(() => enteredFor(tool, settingsFor(sourceId, tool.id))) ?? {}));
  const [used, before] = [inUse(), choicesOf(sourceId, tool.id)];
  const choose = ({ server, variables, program, mediaType, accept, argv }: Entered["choices"]) => {
    chooseForSource(sourceId, { server, variables, program });
    chooseForTool(sourceId, tool.id, { mediaType, accept, argv });
  };
  choose(choices);
  const destination = attempt(() => destinationOf(tool, settingsFor(sourceId, tool.id)));
  const binding = destination && bindingOf(destination);
  const entered = (binding && own(useSecrets.getState().bound, binding)) || {};
  if (binding) enterFor(binding, () => merged(entered, bound, sourceId, isExact ? tool : undefined));
  if (!losesAny(used, inUse())) return undefined;
  return () => {
    choose(before);
    if (binding) enterFor(binding, () => entered);
  };
}

/** Filling what was empty replaces nothing. */
function losesAny(before: Json | undefined, after: Json | undefined): boolean {
  if (typeof before !== "object" || before === null) return Boolean(before) && !equalJson(before, after);
  return Object.entries(before).some(([key, each]) => losesAny(each, own((after ?? {}) as Record<string, Json>, key)));
}

function merged(before: Bound, given: Bound, sourceId: string, exactFor?: Tool): Bound {
  const adopted = mapStrings(given, (text) => (isMasked(text) ? "" : text));
  const origin = originOf(sourceId);
  const ofSource = origin?.kind === "mtp" ? origin.program.env : origin?.kind === "url" ? origin.headers : undefined;
  const rows = (pairs: Pair[] = []) => pairs.filter(([name, value]) => own(ofSource, name) !== value);
  const schemes = exactFor?.kind === "http" ? exactFor.security.flatMap(Object.keys) : [];
  const others = Object.entries(before.credentials ?? {}).filter(([scheme]) => !schemes.includes(scheme));
  return {
    credentials: { ...Object.fromEntries(others), ...adopted.credentials },
    headers: rows(adopted.headers),
    env: rows(adopted.env),
    token: exactFor ? adopted.token : adopted.token || before.token,
  };
}

/** The secrets that a stored request refers to, as they are entered today for its destination. */
export function boundToday(sourceId: string, tool: Tool, choices: Entered["choices"]): Bound {
  const now = settingsFor(sourceId, tool.id);
  const isSameProgram = choices.program && now.program && bindingOf(choices.program) === bindingOf(now.program);
  const settings = {
    ...choices,
    address: now.address,
    bound: now.bound,
    ...(isSameProgram && { program: now.program }),
  };
  const destination = attempt(() => destinationOf(tool, settings));
  const credentials = destination && own(now.bound, bindingOf(destination))?.credentials;
  return { ...attempt(() => enteredFor(tool, settings).bound), credentials };
}
