"""A scripted model on loopback, which speaks the streaming APIs of Anthropic, OpenAI and Google.

A script is a list of steps, and a step is one reply: a block or a list of blocks. A block is a string to say,
or a `Call` of a tool. A request follows the script that `SCRIPT:name` in its prompt names.
"""

import itertools
import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Call(NamedTuple):
    name: str
    arguments: dict | str  # a string for a free-form tool


class MockModel(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.scripts = {}
        self.requests = []  # the conversation in each request that followed a script, as JSON text
        self.pause = 0.1
        self.ids = itertools.count(1)
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def next_step(self, body):
        conversation = json.dumps(body.get("messages") or body.get("input") or body.get("contents"))
        marker = re.search(r"SCRIPT:(\w+)", conversation)
        if not marker or not body.get("tools"):  # the client wants a title, a summary or the like
            return ["ok"]
        self.requests.append(conversation)
        script = self.scripts[marker[1]]
        step = script.pop(0) if script else "The script has ended."
        time.sleep(self.pause)
        return step if isinstance(step, list) else [step]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        dialect = next((events for end, events in _DIALECTS if self.path.split("?")[0].endswith(end)), None)
        if not dialect:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for event in dialect(self.server.next_step(body), f"{next(self.server.ids):024}", body):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass


def _anthropic(step, key, body):
    usage = {"input_tokens": 10, "output_tokens": 5}
    message = {"id": f"msg_{key}", "type": "message", "role": "assistant", "model": body["model"]}
    yield {"type": "message_start", "message": {**message, "content": [], "usage": usage}}
    for index, block in enumerate(step):
        if isinstance(block, Call):
            start = {"type": "tool_use", "id": f"toolu_{key}{index}", "name": block.name, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block.arguments)}
        else:
            start, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": block}
        yield {"type": "content_block_start", "index": index, "content_block": start}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    reason = "tool_use" if any(isinstance(block, Call) for block in step) else "end_turn"
    yield {"type": "message_delta", "delta": {"stop_reason": reason, "stop_sequence": None}, "usage": usage}
    yield {"type": "message_stop"}


def _openai(step, key, _):
    yield {"type": "response.created", "response": {"id": f"resp_{key}"}}
    for index, block in enumerate(step):
        if not isinstance(block, Call):
            content = [{"type": "output_text", "text": block}]
            item = {"type": "message", "role": "assistant", "id": f"msg_{key}{index}", "content": content}
        elif isinstance(block.arguments, str):
            item = {"type": "custom_tool_call", "input": block.arguments}
        else:
            item = {"type": "function_call", "arguments": json.dumps(block.arguments)}
        if isinstance(block, Call):
            item |= {"name": block.name, "call_id": f"call_{key}{index}"}
        yield {"type": "response.output_item.done", "item": item}
    usage = {"input_tokens": 10, "output_tokens": 5, "total_tokens": 15}
    yield {"type": "response.completed", "response": {"id": f"resp_{key}", "usage": usage}}


def _google(step, *_):
    parts = [
        {"functionCall": {"name": block.name, "args": block.arguments}}
        if isinstance(block, Call)
        else {"text": block}
        for block in step
    ]
    yield {"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}]}


_DIALECTS = (("/messages", _anthropic), ("/responses", _openai), (":streamGenerateContent", _google))
