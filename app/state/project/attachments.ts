// A saved call names its files from the project's folder, and the page knows a chosen file by its name alone.
import { stringifyJson, tryParseJson } from "../../core/json/text.ts";
import { Problem } from "../../core/problem.ts";
import { filesNamedIn } from "../../core/project/attachments.ts";
import { absolutePath } from "../../core/project/paths.ts";
import { quote } from "../../core/text/phrases.ts";
import { hasProxy, proxyFetch } from "../proxy/proxy.ts";
import { attachedAs, attachFile } from "../runs/attachments.ts";
import { projectWork, useProject } from "./project.ts";

async function projectFile(name: string): Promise<Blob | undefined> {
  const query = new URLSearchParams({ path: useProject.getState().file?.path ?? "", name });
  return proxyFetch(`/project/attachment?${query}`).then(
    (response) => response.blob(),
    () => undefined,
  );
}

/** Throws a `Problem` unless `outshape test` would send the very files that are attached. */
export async function checkProjectFiles(argumentsText: string): Promise<void> {
  if (!hasProxy || !argumentsText.includes('"$file"')) return;
  for (const name of filesNamedIn(tryParseJson(argumentsText) ?? null)) {
    const [chosen, there] = [attachedAs(name), await projectFile(name)];
    if (there && (!chosen || (await projectWork.haveSameBytes(chosen, there)))) continue;
    const path = absolutePath(useProject.getState().file?.folder ?? "/", name);
    const found = there ? "That is another file than the one you chose." : "There is no such file.";
    throw new Problem(`A saved call reads ${quote(name)} from ${path}. ${found} Copy yours there, then save.`);
  }
}

/** Gives the arguments back, with another name for each file whose own is taken in this tab. */
export async function attachProjectFiles(names: string[], argumentsText: string): Promise<string> {
  let text = argumentsText;
  for (const name of hasProxy ? new Set(names) : []) {
    const [chosen, there] = [attachedAs(name), await projectFile(name)];
    if (!there || (chosen && (await projectWork.haveSameBytes(chosen, there)))) continue;
    const { $file } = attachFile(new File([there], name.split(/[\\/]/).at(-1) ?? name), name);
    text = text.replaceAll(`"$file": ${stringifyJson(name)}`, () => `"$file": ${stringifyJson($file)}`);
  }
  return text;
}
