/** The consumers of tool definitions, by the name that `--client` takes, in the order of the table's columns. */
export const CLIENTS = {
  "sdk-ts1": "TypeScript SDK 1",
  "sdk-ts2": "TypeScript SDK 2",
  "sdk-python": "Python SDK",
  claude: "Claude API",
  "claude-strict": "Claude API, strict",
  "claude-code": "Claude Code",
  openai: "OpenAI",
  "openai-strict": "OpenAI, strict",
  gemini: "Gemini API",
  "gemini-cli": "Gemini CLI",
  vscode: "VS Code Copilot",
  cursor: "Cursor",
  bedrock: "Bedrock Converse",
  "bedrock-agent": "Bedrock agents",
  nova: "Bedrock Nova",
  "copilot-studio": "Copilot Studio",
} as const;

export type ClientId = keyof typeof CLIENTS;

export const CLIENT_IDS = Object.keys(CLIENTS) as ClientId[];

export const SDK_CLIENT_IDS = ["sdk-ts1", "sdk-ts2", "sdk-python"] as const satisfies ClientId[];

/** Shown only on request: few servers are used there, and nearly every server trips a rule of the strict modes. */
const RARE: ClientId[] = ["claude-strict", "openai-strict", "bedrock", "bedrock-agent", "nova", "copilot-studio"];

/** The clients that most people ship to. */
export const COMMON_CLIENT_IDS = CLIENT_IDS.filter((client) => !RARE.includes(client));

/** Worst first. */
export const EFFECTS = {
  "blocks-all": "fails the whole list or request",
  refuses: "refuses the tool",
  changes: "changes the tool",
} as const;

export type Effect = keyof typeof EFFECTS;

/** How a rule is known. Nothing but users' word stands behind `reported`. */
export type Basis = "reproduced" | "documented" | "source" | "reported";

export type RuleFacts = {
  id: string;
  /** What the clients demand or do. */
  text: string;
  effects: Partial<Record<ClientId, Effect>>;
  /** For a client of which only one major version does so. */
  versions?: Partial<Record<ClientId, number>>;
  basis: Basis;
  link: string;
};

export const clientName = (client: ClientId, { versions }: RuleFacts): string =>
  [CLIENTS[client], versions?.[client]].filter(Boolean).join(" ");

/** One rule that one tool trips. */
export type Hit = { rule: string; detail: string; at: string };

export type Portability = {
  /** Only the rules that some tool trips. */
  rules: Record<string, RuleFacts>;
  tools: { id: string; hits: Hit[] }[];
};

/** The worst that a client does to a tool. A mere report counts only when nothing else does. */
export function effectOn(client: ClientId, hits: Hit[], rules: Portability["rules"]): Effect | "reported" | undefined {
  const tripped = hits.flatMap((hit) => rules[hit.rule] ?? []).filter((rule) => rule.effects[client]);
  const known = tripped.filter((rule) => rule.basis !== "reported").map((rule) => rule.effects[client]);
  const worst = (Object.keys(EFFECTS) as Effect[]).find((effect) => known.includes(effect));
  return worst ?? (tripped.length > 0 ? "reported" : undefined);
}
