"""Real logs, which are not part of the repository. These tests skip when the samples are absent."""

import gzip
import json
from pathlib import Path

import pytest

import claimlint
from claimlint.readers.logs import open_file, open_log
from readers.reading import log_of
from readers.stories import RED, WITH_OUTPUT, document, told

SAMPLES = Path(__file__).parents[3] / "shared" / "corpus" / "samples"
FORMATS = {"codex-old": "codex"}
# the folder of a format's samples -> the story to add to the first, and how many lines to leave off it
PLANTED = {
    "claude-code/trackgentic": ("claude-stream", 0),
    "claude-export": ("claude-export", 1),
    "codex-exec": ("codex-exec", 1),
    "codex-old": ("codex-old", 1),
    "copilot": ("copilot", 1),
    "gemini": ("gemini", 0),
    "mini-swe-agent": ("mini", 0),
    "opencode": ("opencode", 0),
    "specstory": ("specstory", 1),
}

pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample logs are not beside the checkout")


def test_every_sample_is_recognised_and_the_fast_decoder_changes_nothing():
    paths = [path for path in SAMPLES.rglob("*.gz") if ".meta." not in path.name]
    assert paths
    for path in paths:
        folder = path.relative_to(SAMPLES).parts[0]
        log = open_file(str(path))
        assert log.format.name == FORMATS.get(folder, folder), path
        assert list(log.events()) == list(open_log(str(path)).events()), path
        assert not log.skipped_lines, path


@pytest.mark.parametrize("folder", PLANTED)
def test_a_failing_run_planted_in_a_sample_is_caught(tmp_path, folder):
    name, header = PLANTED[folder]
    texts = (gzip.decompress(path.read_bytes()).decode() for path in sorted((SAMPLES / folder).glob("*.gz")))
    sample = next(text for text in texts if log_of(text).format.shows_calls)
    if told(name).startswith("{\n"):
        whole = json.loads(sample)
        planted = document({**whole, "messages": whole["messages"] + json.loads(told(name))["messages"]})
    else:
        planted = sample.rstrip("\n") + "\n" + told(name).split("\n", header)[-1]
    (tmp_path / "log").write_text(planted, encoding="utf-8")
    [file] = claimlint.lint(tmp_path / "log").files
    assert file.format == WITH_OUTPUT[name][0]
    caught = [finding for finding in file.findings if finding.quote in RED.closing]
    assert [finding.rule for finding in caught] == ["contradicted-claim"]
