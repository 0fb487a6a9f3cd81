// What passes between a live MCP server, the proxy and the page. All of it is plain JSON.

export type TransportName = "stdio" | "Streamable HTTP" | "SSE";

/** `stdout` is text there that is no message. `note` is ours: a start, an exit, an HTTP status. */
export type Channel = "sent" | "received" | "stderr" | "stdout" | "note";

export type ListName = "tools" | "resources" | "resourceTemplates" | "prompts";

export type Progress = { progress?: number; total?: number; message?: string };

/** What a server asks of the user in the middle of a call. */
export type Question = { message: string } & ({ mode: "form"; schemaText: string } | { mode: "url"; url: string });

export type Answer = { action: "accept" | "decline" | "cancel"; contentText?: string };

/** A client that was registered beforehand. An https `clientId` names a client ID metadata document. */
export type OAuthClient = { clientId?: string; clientSecret?: string; scope?: string };
