import { asArray } from "../../json/value.ts";
import { preview } from "../../text/phrases.ts";
import { anyInput, argumentNamesMatch, type ClientRule, nameMatches, usesKeywords } from "./rule.ts";

export const GEMINI_RULES: ClientRule[] = [
  {
    id: "gemini-name",
    text: "A tool's name starts with a letter or underscore, and is at most 128 letters, digits, underscores, dots, colons and hyphens.",
    effects: { gemini: "refuses" },
    basis: "documented",
    link: "https://googleapis.github.io/js-genai/release_docs/interfaces/types.FunctionDeclaration.html",
    test: nameMatches(/^[A-Za-z_][\w.:-]{0,127}$/),
  },
  {
    id: "gemini-enum",
    text: "In the parameters field, enum values are strings. The parametersJsonSchema field has no such limit.",
    effects: { gemini: "blocks-all" },
    basis: "documented",
    link: "https://cloud.google.com/vertex-ai/generative-ai/docs/reference/rest/v1/Schema",
    test: anyInput((schema) => {
      const value = asArray(schema.enum).find((one) => typeof one !== "string" && one !== null);
      return value !== undefined && `An enum holds ${preview(value)}.`;
    }),
  },
  {
    id: "gemini-argument-name",
    text: "In the parameters field, an argument's name starts with a letter or underscore, and is at most 64 letters, digits and underscores.",
    effects: { gemini: "refuses" },
    basis: "documented",
    link: "https://cloud.google.com/vertex-ai/docs/reference/rest/v1beta1/FunctionDeclaration",
    test: argumentNamesMatch(/^[A-Za-z_]\w{0,63}$/),
  },
  {
    id: "gemini-keyword",
    text: "The parameters field refuses const, exclusive bounds, propertyNames and patternProperties.",
    effects: { gemini: "blocks-all" },
    basis: "reported",
    link: "https://github.com/danny-avila/LibreChat/pull/11784",
    test: usesKeywords("const", "exclusiveMinimum", "exclusiveMaximum", "propertyNames", "patternProperties"),
  },
  {
    id: "gemini-cli-name",
    text: "A tool is offered as mcp_SERVER_TOOL. Past 63 characters its middle is cut out, and what is no letter, digit, underscore, dot, colon or hyphen becomes an underscore.",
    effects: { "gemini-cli": "changes" },
    basis: "source",
    link: "https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/packages/core/src/tools/mcp-tool.ts",
    test: (tool) => {
      const { length } = `mcp_${tool.serverName}_${tool.name}`;
      return length > 63
        ? { detail: `With the server's name and the prefix it has ${length} characters.`, pointer: "/name" }
        : nameMatches(/^[\w.:-]*$/)(tool);
    },
  },
];
