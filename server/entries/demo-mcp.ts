// The SDK's low-level server, because its high-level one would refuse to send the faulty replies.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from "@modelcontextprotocol/sdk/types.js";
import { WEATHER_TOOLS } from "../demo/mcp-tools.ts";

const server = new Server(
  { name: "weather-demo", title: "Weather demo", version: "1.0" },
  {
    capabilities: { tools: {} },
    instructions: "A small MCP server with made-up weather. Choose `get_forecast` and run it to see a fault marked.",
  },
);

server.setRequestHandler(ListToolsRequestSchema, () => ({
  tools: WEATHER_TOOLS.map(({ name, description, inputs = {}, outputSchema }) => ({
    name,
    description,
    inputSchema: { type: "object", properties: inputs },
    outputSchema,
    annotations: { readOnlyHint: true },
  })),
}));

server.setRequestHandler(CallToolRequestSchema, ({ params }, { sendNotification }) => {
  const tool = WEATHER_TOOLS.find(({ name }) => name === params.name);
  if (!tool) throw new McpError(ErrorCode.InvalidParams, `There is no tool called ${params.name}.`);
  const progressToken = params._meta?.progressToken;
  return tool.run(params.arguments ?? {}, async (progress, total) => {
    if (progressToken === undefined) return;
    await sendNotification({ method: "notifications/progress", params: { progressToken, progress, total } });
  });
});

void server.connect(new StdioServerTransport());
