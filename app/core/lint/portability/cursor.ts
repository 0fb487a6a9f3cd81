import { type ClientRule, firstNode } from "./rule.ts";

export const CURSOR_RULES: ClientRule[] = [
  {
    id: "cursor-name-length",
    text: "A tool is filtered out when the server's name and its own reach 60 characters together.",
    effects: { cursor: "refuses" },
    basis: "reported",
    link: "https://github.com/ComposioHQ/composio/issues/2788",
    test: ({ name, serverName }) => {
      const length = name.length + serverName.length;
      return length < 60 ? undefined : { detail: `The two names have ${length} characters.`, pointer: "/name" };
    },
  },
  {
    id: "cursor-draft-07",
    text: "Replies are checked by the rules of draft-07, where items applies to the items of prefixItems too.",
    effects: { cursor: "changes" },
    basis: "reported",
    link: "https://github.com/ScriptedAlchemy/agent-bundle/issues/563",
    test: ({ outputNodes }) =>
      firstNode(outputNodes, (schema) => "prefixItems" in schema && "Its output uses prefixItems."),
  },
];
