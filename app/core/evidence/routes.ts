// Finds the operation that a method and a path belong to, in time that does not grow with the number of operations.
import { cached } from "../cached.ts";
import type { HttpTool } from "../model.ts";

export type RouteMatch = { tool: HttpTool; values: Map<string, string> };

type Route = { tool: HttpTool; names: string[]; query: URLSearchParams };
type Branch = {
  routes: Route[];
  literals: Map<string, Branch>;
  /** Segments with variables, by their text with the names left out: `{}` or `{}.json`. */
  templates: Map<string, Branch>;
};

const VARIABLE = /\{([^{}]+)\}/g;
/** OpenAPI lets no variable hold a slash, but servers do where one stands for a file's path. */
const SPANS_SEGMENTS = /path$|^\+|[+*]$/i;

const newBranch = (): Branch => ({ routes: [], literals: new Map(), templates: new Map() });

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** The values in a segment, by a template's literal parts. The last variable takes as little as it can. */
function valuesIn(segment: string, template: string): string[] | undefined {
  const [first = "", ...literals] = template.split("{}");
  const last = literals.pop() ?? "";
  if (!segment.startsWith(first) || !segment.endsWith(last)) return undefined;
  const values: string[] = [];
  let rest = segment.slice(first.length, segment.length - last.length);
  for (const literal of literals.toReversed()) {
    const at = rest.lastIndexOf(literal, rest.length - literal.length - 1);
    if (at < 0) return undefined;
    values.unshift(rest.slice(at + literal.length));
    rest = rest.slice(0, at);
  }
  return [rest, ...values].includes("") ? undefined : [rest, ...values];
}

export class Routes {
  readonly #byMethod = new Map<string, Branch>();

  constructor(tools: HttpTool[]) {
    for (const tool of tools) if (tool.route) this.#add(tool);
  }

  /**
   * The most literal route first, as OpenAPI asks. `segments` are still percent-encoded. Only a call that `succeeded`
   * may differ by a trailing slash: a redirect or a 404 there is not the operation's own answer.
   */
  *matches(method: string, segments: string[], query: URLSearchParams, succeeded: boolean): Generator<RouteMatch> {
    const root = this.#byMethod.get(method.toUpperCase());
    if (!root) return;
    const parts = segments.map(decoded);
    const otherSlash = parts.at(-1) === "" ? parts.slice(0, -1) : [...parts, ""];
    const attempts = [
      descend(root, parts, [], false),
      succeeded ? descend(root, otherSlash, [], false) : [],
      descend(root, parts, [], true),
    ];
    for (const attempt of attempts) {
      for (const [{ tool, names, query: fixed }, values] of attempt) {
        if ([...fixed].some(([name, value]) => !query.has(name) || !(value.includes("{") || query.has(name, value))))
          continue;
        yield { tool, values: new Map(names.map((name, at) => [name, values[at] ?? ""])) };
      }
    }
  }

  #add(tool: HttpTool): void {
    const [path = "", query] = tool.path.replace(/#.*/, "").split("?");
    let branch = cached(this.#byMethod, tool.method, newBranch);
    for (const segment of path.replace(/^\//, "").split("/")) {
      const template = segment.replace(VARIABLE, "{}");
      branch = cached(template === segment ? branch.literals : branch.templates, decoded(template), newBranch);
    }
    const names = Array.from(path.matchAll(VARIABLE), (match) => match[1] as string);
    branch.routes.push({ tool, names, query: new URLSearchParams(query) });
    branch.routes.sort((a, b) => b.query.size - a.query.size);
  }
}

function* descend(branch: Branch, parts: string[], values: string[], spanning: boolean): Generator<[Route, string[]]> {
  const [part, ...rest] = parts;
  if (part === undefined) {
    for (const route of branch.routes) yield [route, values];
    return;
  }
  const literal = branch.literals.get(part);
  if (literal) yield* descend(literal, rest, values, spanning);
  for (const [template, next] of [...branch.templates].sort(([a], [b]) => b.length - a.length)) {
    const found = valuesIn(part, template);
    if (found) yield* descend(next, rest, [...values, ...found], spanning);
  }
  for (const route of (spanning && rest.length > 0 && branch.templates.get("{}")?.routes) || []) {
    if (SPANS_SEGMENTS.test(route.names.at(-1) ?? "")) yield [route, [...values, parts.join("/")]];
  }
}
