"""The parts that `install` can set up. Each optional one has a `--NAME/--no-NAME` switch."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Feature(NamedTuple):
    name: str
    help: str
    default: bool = False  # for a first install; a later one keeps what it finds
    events: Mapping[str, Mapping[str, str]] = {}  # by client: its events, each with a matcher or ""
    argument: str = ""  # a key of hook.main.OPTIONS, added to the command of every event
    skills: Sequence[str] = ()  # folders under plugin/skills or setup/skills
    note: str = ""  # a file here, whose text goes into the agent's standing instructions


STOP = Feature(
    name="stop",
    help="The hook at the end of each turn.",
    events={
        "claude": {"Stop": "", "SubagentStop": ""},
        "codex": {"Stop": "", "SubagentStop": ""},
        "gemini": {"AfterAgent": ""},
        "copilot": {"agentStop": ""},
    },
)

OPTIONAL = (
    Feature(
        name="memory-gate",
        help="Deny a write that would put an unbacked claim into memory.",
        events={
            "claude": {"PreToolUse": "Write|Edit|MultiEdit|Bash|PowerShell"},
            "codex": {"PreToolUse": "apply_patch|Bash"},
        },
    ),
    Feature(
        name="skills",
        help="Add a skill on verifying before reporting, and /verify-and-report.",
        default=True,
        skills=("verify-before-reporting", "verify-and-report"),
    ),
    Feature(
        name="note",
        help="Add a short note to the agent's standing instructions, such as CLAUDE.md.",
        note="note.md",
    ),
    Feature(
        name="pressure",
        help="Notice when a prompt presses the agent, and it gives way. Adds /calibrate and /challenge.",
        events={client: {"SessionStart": "", "UserPromptSubmit": ""} for client in ("claude", "codex")},
        argument="--pressure",
        skills=("calibrate", "challenge"),
    ),
)
