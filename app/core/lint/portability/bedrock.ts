import { type ClientRule, firstNode, nameMatches, rootIsNoObject, used } from "./rule.ts";

const CONVERSE = {
  effects: { bedrock: "refuses", nova: "refuses" },
  basis: "documented",
  link: "https://docs.aws.amazon.com/bedrock/latest/APIReference/API_runtime_ToolSpecification.html",
} as const;

const NOVA_ROOT = ["type", "properties", "required"];

export const BEDROCK_RULES: ClientRule[] = [
  {
    ...CONVERSE,
    id: "bedrock-name",
    text: "A tool's name is 1 to 64 letters, digits, underscores and hyphens.",
    test: nameMatches(/^[\w-]{1,64}$/),
  },
  {
    ...CONVERSE,
    id: "bedrock-description",
    text: "A description may be left out, but may not be empty.",
    test: ({ description }) =>
      description === "" ? { detail: "Its description is empty.", pointer: "/description" } : undefined,
  },
  {
    id: "bedrock-agent-name",
    text: "A tool's name starts with a letter, and is at most 64 letters, digits and underscores.",
    effects: { "bedrock-agent": "refuses" },
    basis: "documented",
    link: "https://docs.aws.amazon.com/bedrock/latest/APIReference/API_agent_ToolSpecification.html",
    test: nameMatches(/^[A-Za-z]\w{0,63}$/),
  },
  {
    id: "nova-root",
    text: "The root is an object with only type, properties and required, or the model may ignore the tool.",
    effects: { nova: "refuses" },
    basis: "documented",
    link: "https://docs.aws.amazon.com/nova/latest/userguide/prompting-tool-troubleshooting.html",
    test: (tool) =>
      rootIsNoObject(tool) ??
      firstNode(tool.inputNodes.slice(0, 1), (root) =>
        used(
          root,
          Object.keys(root).filter((key) => !NOVA_ROOT.includes(key)),
        ),
      ),
  },
];
