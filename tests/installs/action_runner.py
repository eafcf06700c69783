"""Runs action.yml's steps as GitHub's runner would. The two actions that it uses are only imitated."""

import json
import os
import re
import subprocess
import sys

import yaml

TOKEN = "the-jobs-token"

_installs = {}  # the install step's outputs: it is slow, and the same for every job


class Job:
    def __init__(self, action, workspace, temp, event_name, event, inputs):
        self.action = yaml.safe_load((action / "action.yml").read_text("utf-8"))
        assert set(inputs) <= set(self.action["inputs"])
        self.values = {"github.token": TOKEN}
        self.values |= {
            f"inputs.{name}": inputs.get(name, self._filled(about.get("default", "")))
            for name, about in self.action["inputs"].items()
        }
        self.workspace, self.temp = workspace, temp
        self.log, self.uploads, self.status = "", [], 0
        temp.mkdir(exist_ok=True)
        (temp / "event.json").write_text(json.dumps(event))
        (temp / "summary.md").touch()
        self.environment = os.environ | {
            "GITHUB_ACTIONS": "true",
            "GITHUB_ACTION_PATH": str(action),
            "GITHUB_EVENT_NAME": event_name,
            "GITHUB_EVENT_PATH": str(temp / "event.json"),
            "GITHUB_OUTPUT": str(temp / "output"),
            "GITHUB_STEP_SUMMARY": str(temp / "summary.md"),
            "GITHUB_WORKSPACE": str(workspace),
            "RUNNER_TEMP": str(temp),
        }
        for step in self.action["runs"]["steps"]:
            if self.status == 0 and self._holds(step.get("if")):
                self.values |= {f"steps.{step.get('id')}.outputs.{k}": v for k, v in self._step(step).items()}
        self.outputs = {name: self._filled(about["value"]) for name, about in self.action["outputs"].items()}
        self.summary = (temp / "summary.md").read_text("utf-8")
        self.annotations = [line for line in self.log.splitlines() if line.startswith("::")]

    def _step(self, step):
        if step.get("uses", "").startswith("actions/setup-python@"):
            return {"python-path": sys.executable}
        if "uses" in step:
            assert step["uses"].startswith("github/codeql-action/upload-sarif@")
            self.uploads.append({key: self._filled(value) for key, value in step["with"].items()})
            return {}
        if step.get("id") != "install":
            return self._script(step)
        if not _installs:
            _installs.update(self._script(step))
            assert self.status == 0, self.log
        return _installs

    def _script(self, step):
        (self.temp / "output").write_text("")
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            cwd=self.workspace,
            env=self.environment | {name: self._filled(value) for name, value in step["env"].items()},
            capture_output=True,
            text=True,
        )
        self.log += done.stdout + done.stderr
        self.status = done.returncode
        return dict(line.split("=", 1) for line in (self.temp / "output").read_text().splitlines())

    def _filled(self, text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: self.values.get(match[1], ""), text)

    def _holds(self, condition):
        terms = [term.split(" ") for term in condition.split(" && ")] if condition else []
        return all(
            (self.values.get(name, "") == text.strip("'")) == (sign == "==") for name, sign, text in terms
        )
