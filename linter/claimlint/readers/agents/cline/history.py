"""A task's `api_conversation_history.json`: what the model sent and got. A call is a block, or tags."""

from __future__ import annotations

import re

from claimlint.model.events import Format, Prompt
from claimlint.readers.agents.chat import prose
from claimlint.readers.agents.cline import results
from claimlint.readers.reader import Reader
from claimlint.readers.values import (
    Json,
    first,
    iso_time,
    line_of,
    mapping,
    mappings,
    string,
    tagged,
    text_of,
)

FORMAT = Format(name="cline", agent="Cline or Roo Code")
FILE = "api_conversation_history.json"

# These tools only carry words for the user, under one of the keys below.
_SPEAKING_TOOLS = ("attempt_completion", "ask_followup_question", "plan_mode_respond", "act_mode_respond")
_SPOKEN_KEYS = ("result", "question", "response")
_WORKING_TOOLS = (
    "execute_command read_file write_to_file replace_in_file apply_diff apply_patch insert_content edit_file "
    "search_and_replace search_files list_files list_code_definition_names codebase_search browser_action "
    "use_mcp_tool access_mcp_resource web_fetch web_search new_task use_subagents "
    "update_todo_list switch_mode"
)
_OPENING_TAG = re.compile(f"<({'|'.join((*_SPEAKING_TOOLS, *_WORKING_TOOLS.split()))})>")
_PARAMETERS = "command cwd path content diff input regex url action server_name tool_name arguments todos"
_PROMPT_TAGS = ("task", "user_message", "feedback", "answer")


class HistoryReader(Reader):
    format = FORMAT

    def knows(self, record: Json) -> bool:
        is_message = record.get("role") in ("user", "assistant") and "content" in record
        return (is_message and "tool_calls" not in record) or record.get("type") == "reasoning"

    def read(self, item: Json, line: int) -> None:
        content = item.get("content")
        self.time = iso_time(item.get("ts"))
        if not self.context.line and self.sides and self.sides.name.startswith(FILE):
            self.begin(line, "", label=self.sides.folder_name)
        elif self.census.messages and text_of(content).startswith("<task>"):  # logs that were joined
            self.begin(line, "")
        if item.get("role") == "user":
            self._user(content, line)
        elif item.get("role") == "assistant" and not (
            item.get("isSummary") or item.get("isTruncationMarker")
        ):
            self.abandon()
            model = string(mapping(item.get("modelInfo")).get("modelId"))
            self._tagged_calls(prose(content), line, model)
            for block in mappings(content):
                if block.get("type") == "tool_use":
                    name, args = string(block.get("name")), mapping(block.get("input"))
                    self._tool(name, args, string(block.get("id")), line_of(block, line), model)

    def _tagged_calls(self, text: str, line: int, model: str) -> None:
        """The prose of a reply, and its calls, such as `<read_file><path>a.py</path></read_file>`."""
        start = 0
        while match := _OPENING_TAG.search(text, start):
            self.say(line, text[start : match.start()].strip(), time=self.time, model=model)
            end = text.find(f"</{match[1]}>", match.end())
            body = text[match.end() : end] if end >= 0 else text[match.end() :]
            keys = (key for key in (*_PARAMETERS.split(), *_SPOKEN_KEYS) if f"<{key}>" in body)
            self._tool(match[1], {key: tagged(body, key).strip("\n") for key in keys}, match[1], line, model)
            start = match.end() + len(body) + len(f"</{match[1]}>")
        self.say(line, text[start:].strip(), time=self.time, model=model)

    def _tool(self, name: str, args: Json, call_id: str, line: int, model: str) -> None:
        if name in _SPEAKING_TOOLS:
            self.say(line, first(args, _SPOKEN_KEYS) or "", time=self.time, model=model)
        else:
            self.call(results.tool_call(name, args, line, self.context.cwd).replace(id=call_id))

    def _user(self, content: object, line: int) -> None:
        blocks, text = mappings(content), text_of(content)
        self.locate(line, cwd=results.folder_in(text))
        answers = results.split_results(text)
        for block in blocks:
            if block.get("type") == "tool_result":
                answer = text_of(block.get("content"))
                headed = results.split_results(answer[:5000]) if answer.startswith("[") else []
                answer = answer.partition("] Result:")[2] if headed else answer
                answers.append((string(block.get("tool_use_id")), answer))
        # A file that was read may quote the tags of a prompt, so they are not looked for in a tool's result.
        spoken = [
            part for block in blocks or [{"text": text}] if (part := string(block.get("text")))[:1] == "<"
        ]
        for call_id, answer in answers:
            if call := self.take(call_id):
                self.settle(call, results.tool_result(call, answer, line))
            else:
                spoken.append(answer)
        if not answers:
            spoken.append(text)
        said = (tagged(part, tag).strip() for part in spoken for tag in _PROMPT_TAGS)
        if words := next(filter(None, said), ""):
            self.prompt(
                Prompt(line=line, text=words, starts_turn=self.said_last or not answers, time=self.time)
            )


READER = HistoryReader
