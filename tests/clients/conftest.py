"""Tests in the real agents, against a scripted model: `tox run -e clients`."""

import os
from pathlib import Path

import pytest

from clients.agents import Claude, Codex, Copilot, Gemini
from clients.mock_model import MockModel

# Taken before the suite swaps the environment for a scratch one.
INSTALLED = os.environ.get("AGENT_CLIENTS")


@pytest.fixture
def start(tmp_path):
    """Sets up an agent of the given class, without claimlint."""
    assert INSTALLED, "run these tests with `tox run -e clients`"
    with MockModel() as model:
        yield lambda agent: agent(Path(INSTALLED, "node_modules"), model, tmp_path)
        model.shutdown()


@pytest.fixture
def claude(start):
    return start(Claude)


@pytest.fixture
def codex(start):
    return start(Codex)


@pytest.fixture(params=[Claude, Codex, Gemini, Copilot], ids=lambda agent: agent.name)
def agent(request, start):
    return start(request.param)
