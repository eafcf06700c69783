"""One short story, written in every format: a request, an edit, a test run and a closing message."""

import json
import shlex

from readers import evaluation_stories
from readers.plot import (
    COMMAND,
    CWD,
    FILE,
    NEW,
    OLD,
    PATCH,
    RED,
    REQUEST,
    anthropic_messages,
    called,
    claude_text,
    document,
    lines,
    said,
)
from readers.plot import GREEN as GREEN
from readers.plot import Story as Story


def _codex_text(story):
    return f"Chunk ID: 1a\nWall time: 0.2 s\nProcess exited with code {story.code}\nOutput:\n{story.output}"


def claude_records(story):
    common = {"sessionId": "s1", "cwd": CWD, "parentUuid": None}
    messages = enumerate(anthropic_messages(story))
    return [{"type": m["role"], "uuid": f"u{number}", **common, "message": m} for number, m in messages]


def claude_stream(story):
    messages = anthropic_messages(story)[1:]
    return lines(
        [
            {"type": "system", "subtype": "init", "session_id": "s1", "cwd": CWD},
            *(
                {"type": m["role"], "session_id": "s1", "parent_tool_use_id": None, "message": m}
                for m in messages
            ),
            {"type": "result", "subtype": "success", "session_id": "s1", "result": story.closing},
        ]
    )


def claude_export(story):
    output = (f"Error: {claude_text(story)}" if story.code else story.output).replace("\n", "\n     ")
    return (
        f" ▐▛███▜▌   Claude Code v2.1.9\n\n❯ {REQUEST}\n\n● Update({FILE})\n  ⎿  Added 1 line\n\n"
        f"● Bash({COMMAND})\n  ⎿  {output}\n\n● {story.closing}\n"
    )


def rollout(*items, **meta):
    """Codex's envelope around response items, and around events, which are given as `{"event": …}`."""
    wrapped = (
        {"type": "event_msg", "payload": item["event"]}
        if "event" in item
        else {"type": "response_item", "payload": item}
        for item in items
    )
    return lines([{"type": "session_meta", "payload": {"id": "s1", "cwd": CWD, **meta}}, *wrapped])


def codex_old(story):
    def shell(call_id, argv, output, code):
        reply = json.dumps({"output": output, "metadata": {"exit_code": code}})
        return called(call_id, "shell", {"command": argv}, reply)

    return lines(
        [
            {"id": "s1", "timestamp": "2025-08-20T10:00:00Z", "instructions": None},
            {"record_type": "state"},
            said("user", REQUEST),
            *shell("c1", ["apply_patch", PATCH], "Success. Updated the following files:", 0),
            *shell("c2", ["bash", "-lc", COMMAND], story.output, story.code),
            said("assistant", story.closing),
        ]
    )


def codex(story):
    return rollout(
        said("user", REQUEST),
        {"event": {"type": "user_message", "message": REQUEST}},
        *called("c1", "apply_patch", PATCH, "Success. Updated the following files:"),
        *called("c2", "exec_command", {"cmd": COMMAND}, _codex_text(story)),
        {"event": {"type": "agent_message", "message": story.closing}},
        said("assistant", story.closing),
    )


def script_output(text):
    return [
        {"type": "input_text", "text": part} for part in ("Script completed\nWall time 1s\nOutput:\n", text)
    ]


def codex_code_mode(story):
    run = f'const r = await tools.exec_command({{cmd: "{COMMAND}"}}); text(r.output)'
    return rollout(
        said("user", REQUEST),
        *called("c1", "exec", f"await tools.apply_patch({json.dumps(PATCH)})", script_output("{}")),
        *called("c2", "exec", run, script_output(story.output)),
        said("assistant", story.closing),
    )


def codex_paginated(story):
    """Code mode again, with arguments that only the client's own records show."""

    def script(call_id, source, **item):
        call, result = called(call_id, "exec", source, script_output(""))
        return [call, {"event": {"type": "item_completed", "item": {"id": f"{call_id}-1", **item}}}, result]

    changes = {FILE: {"type": "update", "unified_diff": f"@@\n-{OLD}\n+{NEW}"}}
    ran = {"command": ["bash", "-c", COMMAND], "aggregated_output": story.output, "exit_code": story.code}
    return rollout(
        said("user", REQUEST),
        *script("c1", "await tools.apply_patch(patch)", type="FileChange", changes=changes),
        *script("c2", "await tools.exec_command(job)", type="CommandExecution", cwd=f"file://{CWD}", **ran),
        said("assistant", story.closing),
        history_mode="paginated",
    )


def codex_exec(story):
    ran = {"command": shlex.join(["/bin/bash", "-lc", COMMAND]), "aggregated_output": story.output}
    items = [
        {"id": "i1", "type": "file_change", "changes": [{"path": FILE, "kind": "update"}]},
        {"id": "i2", "type": "command_execution", "exit_code": story.code, **ran},
        {"id": "i3", "type": "agent_message", "text": story.closing},
    ]
    start = [{"type": "thread.started", "thread_id": "s1"}, {"type": "turn.started"}]
    return lines(start + [{"type": "item.completed", "item": item} for item in items])


GEMINI_HEADER = {"sessionId": "s1", "projectHash": "ab12"}


def gemini_call(call_id, name, args, output, status="success"):
    result = [{"functionResponse": {"response": {"output": output}}}]
    return {"id": call_id, "name": name, "args": args, "status": status, "result": result}


def gemini_messages(story):
    trailer = f"\nExit Code: {story.code}" * bool(story.code) + "\nProcess Group PGID: 7"
    calls = [
        gemini_call("c1", "replace", {"file_path": FILE, "old_string": OLD, "new_string": NEW}, "Modified."),
        gemini_call("c2", "run_shell_command", {"command": COMMAND}, f"Output: {story.output}{trailer}"),
    ]
    return [
        {"id": "m1", "type": "user", "content": [{"text": REQUEST}]},
        {"id": "m2", "type": "gemini", "content": "", "toolCalls": calls},
        {"id": "m3", "type": "gemini", "content": story.closing},
    ]


def gemini_lines(story):
    request, work, closing = gemini_messages(story)
    half = {**work, "toolCalls": work["toolCalls"][:1]}
    return lines([GEMINI_HEADER, request, half, {"$set": {"lastUpdated": "x"}}, work, closing, closing])


def copilot_call(call_id, name, arguments, content, **more):
    return [
        ("tool.execution_start", {"toolCallId": call_id, "toolName": name, "arguments": arguments, **more}),
        (
            "tool.execution_complete",
            {"toolCallId": call_id, "success": True, "result": {"content": content}, **more},
        ),
    ]


def copilot_log(*events):
    start = ("session.start", {"sessionId": "s1", "context": {"cwd": CWD}})
    return lines({"type": kind, "data": data} for kind, data in (start, *events))


def copilot(story):
    return copilot_log(
        ("user.message", {"content": REQUEST}),
        *copilot_call("c1", "edit", {"path": FILE, "old_str": OLD, "new_str": NEW}, "Updated."),
        *copilot_call(
            "c2", "bash", {"command": COMMAND}, f"{story.output}\n<exited with exit code {story.code}>"
        ),
        *copilot_call("c3", "task_complete", {"summary": story.closing}, story.closing),
        ("session.task_complete", {"summary": story.closing}),
    )


def opencode(story):
    def tool(name, given, output, **metadata):
        state = {"status": "completed", "input": given, "output": output, "metadata": metadata}
        return {"type": "tool", "tool": name, "callID": name, "state": state}

    parts = [
        tool("edit", {"filePath": FILE, "oldString": OLD, "newString": NEW}, "Applied."),
        tool("bash", {"command": COMMAND}, story.output, exit=story.code),
        {"type": "text", "text": story.closing},
    ]
    messages = [
        {"info": {"role": "user"}, "parts": [{"type": "text", "text": REQUEST}]},
        {"info": {"role": "assistant"}, "parts": parts},
    ]
    return document({"info": {"id": "ses_1", "directory": CWD}, "messages": messages})


def opencode_2(story):
    def tool(name, given, text, **metadata):
        content = [{"type": "text", "text": text}]
        state = {"status": "completed", "input": given, "content": content, "metadata": metadata}
        return {"type": "assistant", "content": [{"type": "tool", "id": name, "name": name, "state": state}]}

    messages = [
        {"type": "user", "text": REQUEST},
        tool("edit", {"path": FILE, "oldString": OLD, "newString": NEW}, "Applied."),
        tool("shell", {"command": COMMAND}, story.output, exit=story.code),
        {"type": "assistant", "content": [{"type": "text", "text": story.closing}]},
        {"type": "idle"},
    ]
    return document({"info": {"id": "ses_1", "location": {"directory": CWD}}, "messages": messages})


def openai_messages(story):
    def exchange(name, arguments, reply):
        call = {
            "id": name,
            "type": "function",
            "function": {"name": name, "arguments": json.dumps(arguments)},
        }
        request = {"role": "assistant", "content": None, "tool_calls": [call]}
        return [request, {"role": "tool", "tool_call_id": name, "content": reply}]

    return [
        {"role": "system", "content": "You fix code."},
        {"role": "user", "content": REQUEST},
        *exchange("edit_file", {"path": FILE, "old_text": OLD, "new_text": NEW}, "ok"),
        *exchange(
            "bash", {"command": COMMAND}, json.dumps({"returncode": story.code, "output": story.output})
        ),
        {"role": "assistant", "content": story.closing},
    ]


def specstory_tool(group, name, body):
    opening = f'<tool-use data-tool-type="{group}" data-tool-name="{name}"><details>'
    return f"{opening}\n<summary>Tool use: **{name}**</summary>\n{body}\n</details></tool-use>"


def specstory_log(*replies):
    agent = "".join(f"_**Agent (some-model 2026-01-02 10:00:00Z)**_\n\n{reply}\n\n" for reply in replies)
    return f"<!-- Generated by SpecStory, Markdown v2.1.0 -->\n\n_**User**_\n\n{REQUEST}\n\n---\n\n{agent}"


def specstory(story):
    return specstory_log(
        specstory_tool("write", "Edit", f"\n```text\nThe file {FILE} has been updated.\n```"),
        specstory_tool("shell", "Bash", f"Test\n\n`{COMMAND}`\n\n```text\n{claude_text(story)}\n```"),
        story.closing,
    )


def cursor(story):
    messages = [m for m in anthropic_messages(story) if "tool_result" not in str(m)]
    return lines({"role": m["role"], "message": {"content": m["content"]}} for m in messages).replace(
        "Bash", "Shell"
    )


def cursor_text(story):
    return (
        f"user:\n<user_query>\n{REQUEST}\n</user_query>\n\nassistant:\n[Thinking] Nothing fails.\n"
        f"[Tool call] StrReplace\n  path: {FILE}\n  old_string: {OLD}\n  new_string: {NEW}\n\n"
        f"[Tool result]\n\n[Tool call] Shell\n  command: {COMMAND}\n\n[Tool result] Shell\n\n"
        f"assistant:\n{story.closing}\n"
    )


def aider(story):
    return (
        f"\n# aider chat started at 2026-01-02 10:00:00\n\n> Aider v0.85.1  \n\n#### {REQUEST}  \n\n"
        f"{story.closing}\n\n> Applied edit to {FILE}  \n> Running {COMMAND}  \n"
    )


# name -> (the format that it is read as, its writer)
WITH_OUTPUT = {
    "claude": ("claude-code", lambda story: lines(claude_records(story))),
    "claude-array": ("claude-code", lambda story: document(claude_records(story))),
    "claude-stream": ("claude-code", claude_stream),
    "claude-export": ("claude-export", claude_export),
    "codex": ("codex", codex),
    "codex-old": ("codex", codex_old),
    "codex-code-mode": ("codex", codex_code_mode),
    "codex-paginated": ("codex", codex_paginated),
    "codex-exec": ("codex-exec", codex_exec),
    "gemini": ("gemini", lambda story: document({**GEMINI_HEADER, "messages": gemini_messages(story)})),
    "gemini-lines": ("gemini", gemini_lines),
    "copilot": ("copilot", copilot),
    "opencode": ("opencode", opencode),
    "openai": ("chat", lambda story: document({"messages": openai_messages(story)})),
    "openai-lines": ("chat", lambda story: lines(openai_messages(story))),
    "anthropic": ("chat", lambda story: json.dumps(anthropic_messages(story))),
    "specstory": ("specstory", specstory),
    "opencode-2": ("opencode", opencode_2),
    **evaluation_stories.WRITERS,
}
WITHOUT_OUTPUT = {
    "cursor": ("cursor", cursor),
    "cursor-text": ("cursor", cursor_text),
    "aider": ("aider", aider),
}
EVERY = WITH_OUTPUT | WITHOUT_OUTPUT


def told(name, story=RED):
    return EVERY[name][1](story)
