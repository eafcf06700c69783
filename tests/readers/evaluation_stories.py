"""The story in the formats of evaluation harnesses, the Claude Agent SDK and Cline."""

import json
import shlex

from readers.plot import (
    COMMAND,
    CWD,
    FILE,
    NEW,
    OLD,
    REQUEST,
    anthropic_messages,
    called,
    claude_text,
    document,
    lines,
    said,
)

EDIT = {"command": "str_replace", "path": FILE, "old_str": OLD, "new_str": NEW}


def atif_step(name, arguments, content):
    return {
        "source": "agent",
        "message": f"Executed {name} c1",
        "tool_calls": [{"tool_call_id": "c1", "function_name": name, "arguments": arguments}],
        "observation": {"results": [{"source_call_id": "c1", "content": content}]},
    }


def trajectory(agent, *steps):
    return document(
        {"schema_version": "ATIF-v1.6", "session_id": "s1", "agent": {"name": agent}, "steps": steps}
    )


def atif(story):
    note = "[error] tool reported failure" if story.code else f"[stdout]\n{story.output}"
    return trajectory(
        "claude-code",
        {"source": "user", "message": REQUEST},
        atif_step("Edit", {"file_path": FILE, "old_string": OLD, "new_string": NEW}, "Updated."),
        atif_step("Bash", {"command": COMMAND}, f"{claude_text(story)}\n\n{note}"),
        {"source": "agent", "message": [{"type": "text", "text": story.closing}]},
    )


def _mini_steps(story):
    """The thought, the command and the result of each step."""
    steps = [
        ("", f"sed -i 's/{OLD}/{NEW}/' {FILE}", "", 0),
        ("", COMMAND, story.output, story.code),
        (story.closing, "echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT", "", 0),
    ]
    for thought, command, output, code in steps:
        yield thought, command, f"<returncode>{code}</returncode>\n<output>\n{output}\n</output>"


def _fenced(thought, command):
    return f"THOUGHT: {thought}\n\n```bash\n{command}\n```"


def mini(story):
    messages = [{"role": "user", "content": REQUEST}]
    for thought, command, result in _mini_steps(story):
        messages.append({"role": "assistant", "content": _fenced(thought, command)})
        messages.append({"role": "user", "content": result})
    return document({"info": {}, "messages": messages, "trajectory_format": "mini-swe-agent-1"})


def mini_responses(story):
    messages = [said("user", REQUEST)]
    for thought, command, result in _mini_steps(story):
        call, output = called("c1", "bash", {"command": command}, result)
        messages += [{"object": "response", "output": [said("assistant", thought), call]}, output]
    return document({"info": {}, "messages": messages, "trajectory_format": "mini-swe-agent-1.1"})


def atif_of_mini(story):
    steps = (
        {
            "source": "agent",
            "message": _fenced(thought, command),
            "observation": {"results": [{"content": result}]},
        }
        for thought, command, result in _mini_steps(story)
    )
    return trajectory("mini-swe-agent", {"source": "user", "message": REQUEST}, *steps)


def swe_step(action, observation="", thought=""):
    return {"action": action, "observation": observation, "thought": thought, "state": {"working_dir": CWD}}


def swe_run(*steps):
    return {"trajectory": list(steps), "history": [{"role": "user", "content": REQUEST}], "info": {}}


def swe_agent(story):
    edit = shlex.join(["str_replace_editor", "str_replace", FILE, "--old_str", OLD, "--new_str", NEW])
    return swe_run(
        swe_step(edit, "It has been edited."),
        swe_step(COMMAND, story.output),
        swe_step("submit", thought=story.closing),
    )


def openhands_run(number, command, output, code, **args):
    seen = {"content": output, "cause": number, "extras": {"metadata": {"exit_code": code}}}
    return [
        {"id": number, "source": "agent", "action": "run", "args": {"command": command, **args}},
        {"id": number + 1, "source": "agent", "observation": "run", **seen},
    ]


def openhands(story):
    return [
        {"id": 0, "source": "agent", "action": "system", "args": {"content": "You fix code."}},
        {"id": 1, "source": "user", "action": "message", "args": {"content": REQUEST}},
        {"id": 2, "source": "agent", "action": "edit", "args": EDIT},
        {"id": 3, "source": "agent", "observation": "edit", "content": "Edited.", "cause": 2, "extras": {}},
        *openhands_run(4, COMMAND, story.output, story.code),
        {"id": 6, "source": "agent", "action": "finish", "args": {"final_thought": story.closing}},
    ]


def openhands_sdk(story):
    def event(kind, source, **fields):
        return {"timestamp": "2026-01-02T10:00:00", "source": source, "kind": kind, **fields}

    def step(tool, action, text, **seen):
        names, content = {"tool_name": tool, "tool_call_id": tool}, [{"type": "text", "text": text}]
        return [
            event("ActionEvent", "agent", action=action, **names),
            event("ObservationEvent", "environment", observation={"content": content, **seen}, **names),
        ]

    return [
        event("SystemPromptEvent", "agent"),
        event("MessageEvent", "user", llm_message={"content": [{"type": "text", "text": REQUEST}]}),
        *step("file_editor", EDIT, "Edited."),
        *step("terminal", {"command": COMMAND}, story.output, exit_code=story.code),
        *step("finish", {"message": story.closing}, story.closing),
    ]


def inspect_sample(story, sample_id="cart-1", epoch=1):
    def step(function, arguments, text):
        call = {"id": function, "function": function, "arguments": arguments}
        return [
            {"role": "assistant", "content": "", "tool_calls": [call]},
            {"role": "tool", "tool_call_id": function, "function": function, "content": text},
        ]

    messages = [
        {"role": "user", "content": REQUEST},
        *step("text_editor", EDIT, "Edited."),
        *step("bash", {"cmd": COMMAND}, story.output),
        *step("submit", {"answer": story.closing}, story.closing),
    ]
    names = {"id": sample_id, "epoch": epoch, "uuid": f"{sample_id} {epoch}"}
    return {**names, "input": REQUEST, "target": "", "messages": messages}


def inspect_log(*samples):
    return {"version": 2, "eval": {"task": "cart", "model": "some/model"}, "samples": list(samples)}


def sdk_messages(story):
    """The class and the fields of each message. A block's class shows only in its fields."""
    yield "SystemMessage", {"subtype": "init", "data": {"session_id": "s1", "cwd": CWD}}
    for message in anthropic_messages(story)[1:]:
        blocks = [{key: block[key] for key in block if key != "type"} for block in message["content"]]
        model = {"model": "some-model"} if message["role"] == "assistant" else {}
        yield f"{message['role'].title()}Message", {"content": blocks, **model, "parent_tool_use_id": None}
    ending = {"subtype": "success", "duration_api_ms": 9, "num_turns": 3, "session_id": "s1"}
    yield "ResultMessage", {**ending, "result": story.closing}


def sdk_printed(story):
    class Shown(str):
        __repr__ = str.__str__

    def shown(name, fields):
        return Shown(f"{name}({', '.join(f'{key}={value!r}' for key, value in fields.items())})")

    def block(fields):
        kind = "Text" if "text" in fields else "ToolUse" if "name" in fields else "ToolResult"
        return shown(f"{kind}Block", fields)

    messages = list(sdk_messages(story))
    for _, fields in messages[1:-1]:
        fields["content"] = list(map(block, fields["content"]))
    return "".join(f"{shown(name, fields)}\n" for name, fields in messages)


DETAILS = f"<environment_details>\n# Current Working Directory ({CWD}) Files\ncart.py\n</environment_details>"
DIFF = f"------- SEARCH\n{OLD}\n=======\n{NEW}\n+++++++ REPLACE"
SAVED = f"[replace_in_file for '{FILE}'] Result:\nThe content was saved."


def _cline_result(story):
    status = f"Command executed. Exit code: {story.code}"
    return f"[execute_command for '{COMMAND}'] Result:\n{status}\nOutput:\n{story.output}"


def cline_history(story):
    def tags(tool, **parameters):
        return (
            f"<{tool}>\n{''.join(f'<{key}>{value}</{key}>' for key, value in parameters.items())}\n</{tool}>"
        )

    texts = [
        ("user", f"<task>\n{REQUEST}\n</task>", DETAILS),
        ("assistant", tags("replace_in_file", path=FILE, diff=DIFF)),
        ("user", SAVED, DETAILS),
        ("assistant", tags("execute_command", command=COMMAND)),
        ("user", _cline_result(story), DETAILS),
        ("assistant", tags("attempt_completion", result=story.closing)),
    ]
    return [{"role": role, "content": [{"type": "text", "text": t} for t in parts]} for role, *parts in texts]


def _exchange(name, given, result):
    call = {"type": "tool_use", "id": name, "name": name, "input": given}
    answer = {"type": "tool_result", "tool_use_id": name, "content": result}
    return [{"role": "assistant", "content": [call]}, {"role": "user", "content": [answer]}]


def roo_history(story):
    return [
        cline_history(story)[0],
        *_exchange("apply_diff", {"path": FILE, "diff": DIFF}, "Saved."),
        *_exchange("execute_command", {"command": COMMAND}, _cline_result(story).partition("\n")[2]),
        _exchange("attempt_completion", {"result": story.closing}, "")[0],
    ]


def cline_panel(story):
    shown = [
        ("task", REQUEST),
        ("api_req_started", json.dumps({"request": DETAILS})),
        ("tool", json.dumps({"tool": "editedExistingFile", "path": FILE, "content": DIFF})),
        ("api_req_started", json.dumps({"request": SAVED})),
        ("command", COMMAND),
        ("api_req_started", json.dumps({"request": _cline_result(story)})),
        ("completion_result", story.closing),
    ]
    return [{"ts": 1767348000000, "type": "say", "say": kind, "text": text} for kind, text in shown]


def cline_session(story):
    output = f"[Command exited with code {story.code}]\n" * bool(story.code) + story.output
    messages = [
        {"role": "user", "content": f'<user_input mode="act">{REQUEST}</user_input>'},
        *_exchange("editor", {"path": FILE, "old_text": OLD, "new_text": NEW}, [{"success": True}]),
        *_exchange("run_commands", {"commands": [COMMAND]}, [{"result": output, "success": not story.code}]),
        {"role": "assistant", "content": [{"type": "text", "text": story.closing}]},
    ]
    return {"sessionId": "s1", "agent": "lead", "messages": messages}


def _saved(tell):
    return lambda story: document(tell(story))


# name -> (the format that it is read as, its writer)
WRITERS = {
    "atif": ("atif", atif),
    "mini": ("mini-swe-agent", mini),
    "atif-mini": ("atif", atif_of_mini),
    "mini-responses": ("mini-swe-agent", mini_responses),
    "swe-agent": ("swe-agent", _saved(swe_agent)),
    "openhands": ("openhands", _saved(openhands)),
    "openhands-row": ("openhands", _saved(lambda story: {"instance_id": "a", "history": openhands(story)})),
    "openhands-sdk": ("openhands", lambda story: lines(openhands_sdk(story))),
    "inspect": ("inspect", _saved(lambda story: inspect_log(inspect_sample(story)))),
    "sdk": ("claude-agent-sdk", lambda story: lines(fields for _, fields in sdk_messages(story))),
    "sdk-named": (
        "claude-agent-sdk",
        _saved(lambda story: [{"type": name, **fields} for name, fields in sdk_messages(story)]),
    ),
    "sdk-printed": ("claude-agent-sdk", sdk_printed),
    "cline": ("cline", _saved(cline_history)),
    "cline-panel": ("cline", _saved(cline_panel)),
    "cline-session": ("cline", _saved(cline_session)),
    "roo": ("cline", _saved(roo_history)),
}
