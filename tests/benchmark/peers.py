"""The command lines of the other tools, for those that are on PATH."""

import re
import shutil
from pathlib import Path

NAMES = ("proof-of-done", "red-handed")


def installed():
    return {name: Path(found).resolve() for name in NAMES if (found := shutil.which(name))}


def hook_commands():
    commands = {}
    for name, program in installed().items():
        if name == "red-handed":
            commands[name] = [program, "hook"]
        else:  # its plugin calls this function, which starts faster than its command line does
            call = "from proof_of_done.hook import main; main(['stop'])"
            commands[name] = [program.with_name("python"), "-I", "-c", call]
    return commands


def audit_commands(history):
    """For the logs in `history_folder`."""
    arguments = {
        "proof-of-done": ["audit", history, "--format", "json"],
        "red-handed": ["audit", "--all", "--json"],
    }
    return {name: [program, *arguments[name]] for name, program in installed().items()}


def history_folder(bench):
    """Where Claude Code would keep the scratch project's logs, since red-handed reads no other folder."""
    return bench.home / ".claude" / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(bench.project))
