"""The README's first lines, pasted into a shell."""

import os
import re
import subprocess
import sys

import pytest

from workbench import CHECKOUT, false_claim, write_session


@pytest.mark.parametrize("source", ["clone", "git URL"])
@pytest.mark.parametrize("installer", ["uv tool install", "pipx install"])
def test_one_line_installs_and_audits_the_history(installer, source, published, home):
    [line] = re.findall(rf"{installer} \. && [^`\n]+", (CHECKOUT / "README.md").read_text("utf-8"))
    if source == "git URL":
        line = line.replace(" . ", f" git+{published.folder.as_uri()} ")
    write_session(home, "/srv/app", "a", false_claim("a"))
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    done = subprocess.run(
        ["sh", "-c", line],
        cwd=published.folder if source == "clone" else home,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "error[contradicted-claim]" in done.stdout) == (1, True), done.stderr
