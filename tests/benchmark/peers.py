"""The command lines of the other tools, for those that are on PATH."""

import shutil
from pathlib import Path

# With words that its hook prints when it has found the false claim.
ALARMS = {"proof-of-done": "not backed", "red-handed": "finding"}


def installed():
    return {name: Path(found).resolve() for name in ALARMS if (found := shutil.which(name))}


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
        "red-handed": ["stats", "--no-cache", "--json"],
    }
    return {name: [program, *arguments[name]] for name, program in installed().items()}


def history_folder(bench):
    """A folder in the scratch home's history, since red-handed reads many logs from nowhere else."""
    return bench.home / ".claude" / "projects" / "project"
