"""One hook event, in the same terms for every client, and what a handler may ask of it."""

from __future__ import annotations

import json
import os
from contextlib import nullcontext
from functools import cached_property

from claimlint.support.errors import ClaimlintError
from claimlint.support.text import decode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from claimlint.hook.deadline import Deadline
    from claimlint.hook.progress import Progress
    from claimlint.hook.transcript import Transcript
    from claimlint.rulebook.book import Rulebook

    Reply = dict[str, Any]

_OTHER_NAMES = {"AfterAgent": "Stop", "agentStop": "Stop"}


class HookCall:
    """Nothing is loaded until a handler asks for it, and the handlers of one event share it."""

    def __init__(self, payload: bytes, deadline: Deadline | None = None) -> None:
        self._deadline = deadline
        self.payload = _parsed(payload)
        # Copilot CLI names no event.
        event = self.text("hook_event_name") or ("Stop" if "stopReason" in self.payload else "")
        if not event:
            raise ClaimlintError("the hook's input names no event")
        self.event = _OTHER_NAMES.get(event, event)
        self.is_copilot = "stopReason" in self.payload or "stop_reason" in self.payload
        self.session_id = self.text("session_id", "sessionId")
        self.cwd = self.text("cwd") or "."
        # Gemini CLI sends all of the turn's text, of which only the end is sure to be the closing message.
        whole_turn = self.text("prompt_response").rstrip()
        self.message = self.text("last_assistant_message") or whole_turn.rpartition("\n")[2]
        self.log = os.path.expanduser(self.text("transcript_path", "transcriptPath"))  # the main agent's
        self._transcripts: dict[str, Transcript] = {}

    def text(self, *keys: str) -> str:
        """The first of these fields of the payload that holds a string."""
        return next((value for key in keys if type(value := self.payload.get(key)) is str), "")

    @cached_property
    def book(self) -> Rulebook:
        from claimlint.pipeline.load import load_rulebook

        return load_rulebook(
            self.cwd, None, self._deadline.longer_for_build if self._deadline else nullcontext
        )

    @property
    def own_log(self) -> str:
        """The log of the agent that the event is about, which may be a subagent."""
        if own := self.text("agent_transcript_path"):
            return os.path.expanduser(own)
        if agent := os.path.basename(self.text("agent_id")):
            beside = os.path.join(self.log.removesuffix(".jsonl"), "subagents", f"agent-{agent}.jsonl")
            if os.path.isfile(beside):
                return beside
        return self.log

    def transcript(self, path: str = "") -> Transcript:
        """`own_log`, or another log, read to its present end."""
        from claimlint.hook.transcript import Transcript

        path = path or self.own_log
        if path not in self._transcripts:
            self._transcripts[path] = Transcript(path, self.book)
            self._transcripts[path].catch_up()
        return self._transcripts[path]

    @cached_property
    def ended(self) -> Progress | None:
        """At a stop: the session, with the closing message judged. None if there is no log."""
        return self.transcript().end_turn(self.message) if self.own_log else None

    @property
    def muted(self) -> bool:
        """Whether the user has switched the hook off for this session. Ask only with something to say."""
        return bool(self.log) and self.transcript(self.log).notes["muted"]

    def context(self, text: str) -> Reply | None:
        """The reply that adds any text to the agent's context."""
        output = {"hookEventName": self.event, "additionalContext": text}
        return {"hookSpecificOutput": output} if text else None

    def forget(self) -> None:
        """After a fault, which the saved state may have caused, have the next call start cold."""
        for transcript in self._transcripts.values():
            transcript.forget()

    def save(self) -> None:
        for transcript in self._transcripts.values():
            transcript.save()


def _parsed(payload: bytes) -> dict[str, Any]:
    try:
        value = json.loads(decode(payload))
    except (ValueError, RecursionError) as error:
        raise ClaimlintError(f"the hook's input is not JSON: {error}") from error
    if type(value) is not dict:
        raise ClaimlintError("the hook's input is not a JSON object")
    return value
