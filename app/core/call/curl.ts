import type { HttpRequest, Part } from "./model.ts";
import { type Shell, shellWords } from "./shell.ts";

/** The request as a curl command. Files are read from the folder that it is run in. */
export function curlCommand(request: HttpRequest, shell: Shell): string {
  const { method, url, headers, body, basic, grant } = request;
  const lines = [
    [...methodWords(method, body !== undefined), ...(/[[\]]/.test(url) ? ["--globoff"] : []), url],
    ...(/\/(\.|%2e){1,2}(\/|\?|$)/i.test(url) ? [["--path-as-is"]] : []),
    ...headers.map(([name, value]) => ["--header", value === "" ? `${name};` : `${name}: ${value}`]),
    ...(basic ? [["--user", `${basic.username}:${basic.password}`]] : []),
    ...(grant ? [["--oauth2-bearer", "ACCESS_TOKEN"]] : []),
    ...bodyLines(body),
  ].map((words) => shellWords(words, shell));
  // In Windows PowerShell, `curl` is another command.
  return shell === "posix" ? `curl ${lines.join(" \\\n  ")}` : `curl.exe ${lines.join(" `\n  ")}`;
}

function methodWords(method: string, hasBody: boolean): string[] {
  if (method === "HEAD" && !hasBody) return ["--head"];
  return method === "GET" && !hasBody ? [] : ["--request", method];
}

/** `--data-raw` and `--form-string`, since the usual options read a file when the text starts with `@`. */
function bodyLines(body: HttpRequest["body"]): string[][] {
  if (!body) return [];
  if ("parts" in body) return body.parts.map(partWords);
  return ["file" in body ? ["--data-binary", `@${localPath(body.file)}`] : ["--data-raw", body.text]];
}

const localPath = (file: string) => (file === "-" ? "./-" : file);
const quoted = (text: string) => `"${text.replace(/["\\]/g, "\\$&")}"`;

function partWords(part: Part): string[] {
  const name = part.name.replaceAll("=", "%3D");
  // After a semicolon curl reads options of its own, and one of them reads a file.
  const type = part.contentType ? `;type=${part.contentType.split(";")[0]}` : "";
  if ("file" in part) return ["--form", `${name}=@${quoted(localPath(part.file))}${type}`];
  const filename = part.filename === undefined ? "" : `;filename=${quoted(part.filename)}`;
  if (!type && !filename) return ["--form-string", `${name}=${part.text}`];
  return ["--form", `${name}=${quoted(part.text)}${filename}${type}`];
}
