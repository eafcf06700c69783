"""The real agents, each in a scratch home and project, with an empty environment and the mock for a model."""

import json
import os
import pty
import select
import signal
import subprocess
import sys
import termios
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import which

from claimlint.model.events import BLOCK_MARKER
from clients.mock_model import Call
from workbench import write

TIMEOUT = 120
KEY = "dummy-key"
TEST = "from calc import add\n\n\ndef test_add():\n    assert add(2, 3) == 5\n"


class Agent:
    name = ""  # as `install --agent` takes it

    def __init__(self, modules, model, folder):
        self.modules, self.model = modules, model
        self.home, self.project = folder / "home", folder / "project"
        write(self.project / "test_calc.py", TEST)
        for scratch in (self.home, folder / "temp"):
            scratch.mkdir()
        path = [Path(sys.executable).parent, Path(which("node")).parent, "/usr/bin", "/bin"]
        self.environment = {
            "HOME": str(self.home),
            "CLAUDE_CONFIG_DIR": str(self.home / ".claude"),
            "CODEX_HOME": str(self.home / ".codex"),
            "TMPDIR": str(folder / "temp"),
            "PATH": os.pathsep.join(map(str, path)),
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
            "TERM": "xterm-256color",
            # Any other traffic goes to the mock too, which turns it down.
            "HTTP_PROXY": model.url,
            "HTTPS_PROXY": model.url,
            "NO_PROXY": "127.0.0.1",
        }
        self.execute("git", "init", "--quiet")
        self.prepare()

    def install(self, *options):
        return self.execute("claimlint", "install", "--agent", self.name, *options)

    def trust_project(self):
        """Let the project's own hooks run, where that takes a step of its own."""

    def play(self, *steps, prompt="Fix add.", options=(), **other_scripts):
        """Run one turn in which the model takes these steps. Returns what the agent printed."""
        self.model.scripts = {"main": list(steps), **other_scripts}
        return self.execute(*self.command(f"{prompt} SCRIPT:main"), *options)

    @property
    def blocks(self):
        """How many times the model was sent back by the Stop hook."""
        counts = [0, *(request.count(BLOCK_MARKER) for request in self.model.requests)]
        return len(set(counts)) - 1

    @property
    def faults(self):
        report = subprocess.run(["claimlint", "doctor", "--json"], capture_output=True, **self._place)
        return [check["detail"] for check in json.loads(report.stdout)["checks"] if check["name"] == "fault"]

    def execute(self, *command):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with self.started(command, text=True, **pipes) as process:
            out, err = process.communicate(timeout=TIMEOUT)
        assert process.returncode == 0, out + err
        return out

    @contextmanager
    def started(self, command, **streams):
        with subprocess.Popen(command, start_new_session=True, **self._place, **streams) as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    @property
    def _place(self):
        return {"cwd": self.project, "env": self.environment}

    def binary(self, pattern):
        return str(next(self.modules.glob(pattern)))


class Claude(Agent):
    name = "claude"

    def prepare(self):
        self.program = self.binary("@anthropic-ai/claude-code-*/claude")
        self.environment |= {
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": KEY,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
            "CLAUDE_CODE_MAX_RETRIES": "0",
            "DISABLE_AUTOUPDATER": "1",
        }
        allowed = {"permissions": {"allow": ["Bash", "Write", "Edit", "Read", "Agent"]}}
        write(self.home / ".claude/settings.json", json.dumps(allowed))
        onboarded = {
            "hasCompletedOnboarding": True,
            "theme": "dark",
            "customApiKeyResponses": {"approved": [KEY], "rejected": []},
            "projects": {str(self.project): {"hasTrustDialogAccepted": True}},
        }
        write(self.home / ".claude/.claude.json", json.dumps(onboarded))

    def command(self, prompt):
        return [self.program, "-p", prompt, "--permission-mode", "acceptEdits"]

    def shell(self, command):
        return Call("Bash", {"command": command})

    def write(self, path, text):
        return Call("Write", {"file_path": str(self.project / path), "content": text})

    def delegate(self, script):
        task = {"description": "Fix add", "prompt": f"SCRIPT:{script}", "subagent_type": "general-purpose"}
        return Call("Agent", {**task, "run_in_background": False})

    def play_in_terminal(self, *steps):
        """The same in the interactive client, until the script is used up or the time is."""
        script = list(steps)
        self.model.scripts = {"main": script}
        screen, terminal = pty.openpty()
        termios.tcsetwinsize(terminal, (60, 120))
        command = [self.program, "--permission-mode", "acceptEdits", "Fix add. SCRIPT:main"]
        deadline = time.monotonic() + TIMEOUT
        with self.started(command, stdin=terminal, stdout=terminal, stderr=terminal):
            while script and time.monotonic() < deadline:
                if select.select([screen], [], [], 0.1)[0]:
                    os.read(screen, 1 << 16)
        os.close(screen)
        os.close(terminal)


class Codex(Agent):
    name = "codex"

    def prepare(self):
        self.environment["MOCK_KEY"] = KEY
        config = f"""
            model = "gpt-5.5"
            model_provider = "mock"
            check_for_update_on_startup = false
            web_search = "disabled"
            analytics.enabled = false
            feedback.enabled = false
            features = {{ apps = false, plugins = false }}

            [model_providers.mock]
            name = "mock"
            base_url = "{self.model.url}/v1"
            wire_api = "responses"
            env_key = "MOCK_KEY"
            request_max_retries = 0
            stream_max_retries = 0
        """
        write(self.home / ".codex/config.toml", config)

    def trust_project(self):
        config = self.home / ".codex/config.toml"
        write(config, f'{config.read_text()}\n[projects."{self.project}"]\ntrust_level = "trusted"\n')

    def command(self, prompt):
        # The only hook in this scratch home is the one under test, and nobody is there to trust it.
        program = self.binary("@openai/codex-*/vendor/*/bin/codex")
        return [program, "exec", "-s", "workspace-write", "--dangerously-bypass-hook-trust", prompt]

    def shell(self, command):
        return Call("exec_command", {"cmd": command, "login": False, "yield_time_ms": 30_000})

    def write(self, path, text):
        added = "".join(f"+{line}\n" for line in text.splitlines())
        return Call("apply_patch", f"*** Begin Patch\n*** Add File: {path}\n{added}*** End Patch\n")


class Gemini(Agent):
    name = "gemini"

    def prepare(self):
        self.environment |= {"GEMINI_API_KEY": KEY, "GOOGLE_GEMINI_BASE_URL": self.model.url}
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "tools": {"allowed": ["run_shell_command", "write_file"]},
        }
        write(self.home / ".gemini/settings.json", json.dumps(settings))
        write(self.home / ".gemini/trustedFolders.json", json.dumps({str(self.project): "TRUST_FOLDER"}))

    def command(self, prompt):
        return [self.binary(".bin/gemini"), "--model", "gemini-2.5-pro", "--prompt", prompt]

    def shell(self, command):
        return Call("run_shell_command", {"command": command})

    def write(self, path, text):
        return Call("write_file", {"file_path": str(self.project / path), "content": text})


class Copilot(Agent):
    name = "copilot"

    def prepare(self):
        self.environment |= {
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_PROVIDER_TYPE": "anthropic",
            "COPILOT_PROVIDER_BASE_URL": self.model.url,
            "COPILOT_PROVIDER_API_KEY": KEY,
            "COPILOT_MODEL": "claude-sonnet-4.5",
        }

    def trust_project(self):
        write(self.home / ".copilot/config.json", json.dumps({"trustedFolders": [str(self.project)]}))

    def command(self, prompt):
        return [self.binary("@github/copilot-*/copilot"), "--allow-all-tools", "--prompt", prompt]

    def shell(self, command):
        return Call("bash", {"command": command, "description": "Run it"})

    def write(self, path, text):
        return Call("create", {"path": str(self.project / path), "file_text": text})
