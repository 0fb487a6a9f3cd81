import { describe, expect, it } from "vitest";
import type { Answer, Progress, Question } from "../../../app/core/mcp/model.ts";
import type { Finding } from "../../../app/core/model.ts";
import { serverFile } from "../../../e2e/fixtures/mcp/listen.ts";
import type { McpConnection } from "./model.ts";
import {
  bodyOf,
  connect,
  connectRaw,
  type RawOptions,
  resultIn,
  rulesOf,
  saidIn,
  type Transport,
  targetFor,
} from "./testing/servers.ts";

const STATELESS = "2026-07-28";
const WAYS: RawOptions[] = [
  { transport: "stdio", protocol: "2025-11-25" },
  { transport: "http", protocol: "2025-11-25" },
  { transport: "sse", protocol: "2025-11-25" },
  { transport: "stdio", protocol: STATELESS },
  { transport: "http", protocol: STATELESS },
];

const verbatim = (connection: McpConnection, text: string) => connection.call("verbatim", JSON.stringify({ text }));
const answering = (answer: Answer, asked: Question[] = []) => ({
  ask: async (question: Question) => {
    asked.push(question);
    return answer;
  },
});

describe.each([...WAYS, { transport: "json" as const, protocol: STATELESS }])(
  "over $transport in $protocol",
  (options) => {
    it("hands back the exact text of any reply, and names a malformed envelope", async () => {
      const connection = await connectRaw(options);
      const replies: [text: string, fault?: string][] = [
        ['{ "result" : {"structuredContent":{"id":9007199254740993,"f":1.0}}, "id":$ID,"jsonrpc":"2.0"}'],
        ['{"jsonrpc":"2.0","id":$ID,"result":{"content":[{"type":"hologram"}],"structuredContent":{"n":NaN}}}'],
        ['{"jsonrpc":"2.0","id":$ID,"error":{"code":-32602,"message":"No \\"such\\" tool"}}'],
        ['{"jsonrpc":"2.0","id":$ID,"result":null}', "has the result null"],
        ['{"id":$ID,"result":{}}', 'has no "jsonrpc" member'],
        ['{"jsonrpc":"2.0","id":$ID,"result":{},"error":null}', "has both"],
        ['{"jsonrpc":"2.0","id":$ID,"result":{},"took":3}', 'has "took" beside its result'],
        ['{"jsonrpc":"2.0","id":$ID,"error":"boom"}', 'without an integer "code"'],
        ['{"jsonrpc":"2.0","id":$ID}', "has neither"],
      ];
      for (const [text, fault] of replies) {
        const reply = await verbatim(connection, text);
        expect(bodyOf(reply).replace(/"id":\d{1,2}\b/, '"id":$ID')).toBe(text);
        expect(reply.head.findings?.map(({ message }) => message)).toEqual(
          fault ? [expect.stringContaining(fault)] : [],
        );
      }
      const batched = await verbatim(connection, '[{"jsonrpc":"2.0","id":$ID,"result":{"content":[]}}]');
      expect(resultIn(batched)).toEqual({ content: [] });
      const quoted = await verbatim(connection, '{"jsonrpc":"2.0","id":"$ID","result":{}}');
      expect([quoted.head.kind, rulesOf(quoted)]).toEqual(["mcp", ["wrong-id"]]);
    });
  },
);

describe.each(WAYS)("over $transport in $protocol", (options) => {
  it("reports progress, cancels on the server, and names a hang", async () => {
    const connection = await connectRaw(options);
    const progress: Progress[] = [];
    await connection.call("progress", "{}", { onProgress: (each) => progress.push(each) });
    expect(progress).toEqual([{ progress: 1, total: 2, message: "Half" }]);

    const controller = new AbortController();
    const cancelled = await connection.call("hang", "{}", {
      signal: controller.signal,
      onProgress: () => controller.abort(),
    });
    expect([cancelled.head.kind, rulesOf(cancelled)]).toEqual(["failed", ["cancelled"]]);
    await expect.poll(async () => JSON.parse(saidIn(await connection.call("cancelled", "{}")))).toHaveLength(1);
    expect(rulesOf(await connection.call("hang", "{}", { timeoutMs: 50 }))).toEqual(["hang"]);
  });

  it("puts questions to the user, and follows a task", async () => {
    const asked: Question[] = [];
    const connection = await connectRaw(options, answering({ action: "accept", contentText: '{"name":"A"}' }, asked));
    expect(JSON.parse(saidIn(await connection.call("ask_form", "{}"))).result).toEqual({
      action: "accept",
      content: { name: "A" },
    });
    expect(JSON.parse(saidIn(await connection.call("ask_url", "{}"))).result).toEqual({ action: "accept" });
    expect(saidIn(await connection.call("needs_visit", "{}"))).toBe("paid");
    // With no form filled in at all, the defaults are the answer.
    const untouched = await connectRaw(options, answering({ action: "accept" }, asked));
    expect(resultIn(await untouched.call("task", "{}")).structuredContent).toEqual({ count: 30 });
    expect(asked.map(({ mode }) => mode)).toEqual(["form", "url", "url", "form"]);

    const controller = new AbortController();
    await connection.call("task", '{"endless":true}', {
      signal: controller.signal,
      onProgress: () => controller.abort(),
    });
    await expect.poll(async () => saidIn(await connection.call("cancelled", "{}"))).toContain("task-");
  });

  it("declines visibly what it does not serve", async () => {
    const connection = await connectRaw(options);
    for (const tool of ["ask_sampling", "ask_form", "ask_by_request"]) {
      expect(rulesOf(await connection.call(tool, "{}"))).toEqual(["request-declined"]);
    }
  });

  it("answers a request under its own id, whatever number that is", async () => {
    const connection = await connectRaw(options);
    for (const id of ["7", "1.5", "9007199254740993"]) {
      expect(saidIn(await connection.call("ping", JSON.stringify({ id })))).toContain(`"id":${id}`);
    }
  });

  it("says so when the server is killed in mid-call", async () => {
    const { head } = await (await connectRaw(options)).call("killed", "{}");
    expect(head.kind).toBe("failed");
    expect(head.findings?.[0]?.message).toMatch(options.transport === "stdio" ? /SIGKILL/ : /event stream/);
  });
});

describe("a question", () => {
  it("from a server on version 2 of the SDK is answered in a second round", async () => {
    const target = await targetFor("http", [serverFile("sdk2"), "http"]);
    const connection = await connect(target, answering({ action: "accept", contentText: '{"name":"A"}' }));
    expect(saidIn(await connection.call("greet", "{}"))).toBe("Hello, A");
  });

  it("that comes back after each refusal is shown five times a call", async () => {
    const asked: Question[] = [];
    const connection = await connectRaw({}, answering({ action: "cancel" }, asked));
    for (const total of [5, 10]) {
      expect(rulesOf(await connection.call("ask_again", "{}"))).toEqual(["endless-input"]);
      expect(asked).toHaveLength(total);
    }
  });

  it("is withdrawn when its call is cancelled", async () => {
    const call = new AbortController();
    let withdrawn: AbortSignal | undefined;
    const ask = (_: Question, signal: AbortSignal) => {
      withdrawn = signal;
      call.abort();
      return new Promise<Answer>(() => {});
    };
    await (await connectRaw({}, { ask })).call("ask_form", "{}", { signal: call.signal });
    expect(withdrawn?.aborted).toBe(true);
  });
});

describe("faults", () => {
  it("gives an exit's code and last words, now and on later calls", async () => {
    const lost: Finding[] = [];
    const connection = await connectRaw({}, { onLost: (why) => lost.push(why) });
    const message = "The server exited with code 7. Its last lines on stderr:\nOut of cheese";
    for (const tool of ["crash", "echo"]) {
      expect((await connection.call(tool, "{}")).head).toMatchObject({ kind: "failed", findings: [{ message }] });
    }
    expect(lost).toMatchObject([{ message }]);
  });

  it.each<Transport>(["stdio", "json"])("fails a call over %s whose reply has an unknown id", async (transport) => {
    const reply = await verbatim(await connectRaw({ transport }), '{"jsonrpc":"2.0","id":77,"result":{}}');
    expect(reply.head).toMatchObject({ kind: "failed", findings: [{ rule: "wrong-id", severity: "error" }] });
  });

  it("warns of a log on stdout, and faults one that spoils a reply's line", async () => {
    const connection = await connectRaw();
    expect((await connection.call("logs", "{}")).head.findings).toMatchObject([
      { rule: "stdout-log", severity: "warning" },
    ]);
    const glued = await verbatim(connection, 'Working...{"jsonrpc":"2.0","id":$ID,"result":{}}');
    expect([resultIn(glued), glued.head.findings]).toMatchObject([{}, [{ rule: "stdout-log", severity: "error" }]]);
  });

  it.each([
    ["stderr", "stderr-flood"],
    ["stdout", "stdout-log"],
  ])("goes on working under a flood on %s", async (stream, rule) => {
    const connection = await connectRaw();
    expect(saidIn(await connection.call("flood", JSON.stringify({ stream })))).toBe("done");
    await expect.poll(() => connection.findings().map((finding) => finding.rule)).toEqual([rule]);
    expect(resultIn(await connection.call("good_count", "{}")).structuredContent).toEqual({ count: 3 });
  });

  it.each<Transport>(["stdio", "http", "sse"])("ends a call that brings only progress over %s", async (transport) => {
    const call = new AbortController();
    const connection = await connectRaw({ transport }, { onFinding: () => call.abort() });
    const reply = await connection.call("chatter", '{"method":"notifications/progress"}', { signal: call.signal });
    expect(rulesOf(reply)).toEqual(["cancelled", "message-flood"]);
  });

  it.each<Transport>(["stdio", "http", "json", "sse"])(
    "takes 100 MB over %s, and ends an endless reply",
    async (transport) => {
      const connection = await connectRaw({ transport });
      expect((await connection.call("large", '{"size":100000000}')).body.length).toBeGreaterThan(100_000_000);
      expect(rulesOf(await connection.call("endless", "{}"))).toEqual(["reply-too-large"]);
    },
  );
});

describe("x-mcp-header", () => {
  it("copies an argument into its header, and refuses a tool that declares a bad one", async () => {
    const connection = await connectRaw({ transport: "json", protocol: STATELESS });
    const { headers } = resultIn(await connection.call("regional", '{"region":"north"}'));
    expect(headers).toMatchObject({ "mcp-param-region": "north", "mcp-name": "regional", "mcp-method": "tools/call" });
    expect((await connection.call("bad_header", "{}")).head.kind).toBe("failed");
  });
});
