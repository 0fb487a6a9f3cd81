"""Reads a server's answers from each line of standard input, and prints what the Python SDK's client makes of them."""

import json
import logging
import sys

import anyio
from mcp import ClientSession
from mcp.shared.message import SessionMessage
from mcp.types import JSONRPCMessage
from pydantic import TypeAdapter

# Version 1 wraps each message in a model, and version 2 does not.
MESSAGE = TypeAdapter(JSONRPCMessage)


async def fate_of(answers):
    to_client, client_reads = anyio.create_memory_object_stream(10)
    client_writes, from_client = anyio.create_memory_object_stream(10)

    async def serve():
        async for sent in from_client:
            request = getattr(sent.message, "root", sent.message)
            if hasattr(request, "id"):
                reply = {"jsonrpc": "2.0", "id": request.id, "result": answers[request.method]}
                await to_client.send(SessionMessage(MESSAGE.validate_json(json.dumps(reply))))

    async with anyio.create_task_group() as tasks, ClientSession(client_reads, client_writes) as session:
        tasks.start_soon(serve)
        await (session.initialize() if "initialize" in answers else session.discover())
        fate = "list fails"
        try:
            await session.list_tools()
            fate = "call fails"
            await session.call_tool("probe", {})
            fate = "passes"
        except Exception:
            pass
        tasks.cancel_scope.cancel()
    return fate


async def main():
    logging.disable()
    for line in sys.stdin:
        print(await fate_of(json.loads(line)))


anyio.run(main)
