import os
import subprocess
import sys

import pytest

from claimlint.model.events import Context, Gap, Prompt
from claimlint.readers import follow as following
from claimlint.readers.follow import follow
from claimlint.support import records
from claimlint.support.errors import ClaimlintError
from readers.reading import bash, kinds, log_of, says, user
from readers.stories import GREEN, lines, rollout, said, told

FOLLOWED = ["claude", "codex", "codex-paginated", "gemini-lines", "copilot"]


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(following, "READ_WHOLE", 0)
    return tmp_path / "log.jsonl"


def again(path, position):
    return follow(str(path), records.loads(records.dumps(position)))[1:]


def turns(count, size=1000):
    return [r for n in range(count) for r in (user(f"task {n}"), *bash("make", "x" * size), says("Done."))]


@pytest.mark.parametrize("name", FOLLOWED)
def test_pieces_add_up_to_the_whole_log(path, name):
    data, events, position = told(name).encode(), [], None
    for end in [*range(data.index(b"\n") + 1, len(data), 97), len(data)]:
        path.write_bytes(data[:end])
        more, position = again(path, position)
        events += more
        assert not position.restarted
        assert not position.relative
    assert events == list(log_of(data).events())
    assert again(path, position)[0] == []


@pytest.mark.parametrize("change", ["shrunk", "replaced", "state damaged"])
def test_a_position_that_does_not_fit_starts_over(path, change):
    path.write_text(told("claude"))
    position = follow(str(path), None)[2]
    if change == "state damaged":
        position = position.replace(state='{"calls": []}')
    else:
        path.write_text(told("claude", GREEN) + lines(turns(change == "replaced")))
    events, position = again(path, position)
    assert position.restarted
    assert events == list(log_of(path.read_text()).events())
    assert not again(path, position)[1].restarted


def test_a_document_is_read_anew_each_time(path):
    path.write_text(told("gemini"))
    log_format, events, position = follow(str(path), None)
    repeated, position = again(path, position)
    assert (log_format.name, len(events), repeated, position.restarted) == ("gemini", 5, events, True)


def test_a_cold_start_on_a_long_log_takes_the_last_turns_and_goes_on_from_there(path):
    path.write_text(lines(turns(400)))
    _, events, position = follow(str(path), None)
    assert kinds(events[:3]) == "Gap Context Prompt"
    assert [event.text for event in events if type(event) is Prompt] == [f"task {n}" for n in range(396, 400)]
    assert position.relative
    assert position.line < 800
    assert len(records.dumps(position)) < 4000
    with path.open("a") as file:
        file.write(lines([user("more")]))
    assert [(event.text, event.line) for event in again(path, position)[0]] == [("more", position.line + 1)]


def test_a_cold_start_looks_further_back_for_the_start_of_a_long_turn(path):
    path.write_text(lines(turns(1, 400_000)))
    assert kinds(follow(str(path), None)[1]) == "Context Prompt Command Text"


def test_a_cold_start_gives_up_on_a_turn_that_is_too_long(path, monkeypatch):
    monkeypatch.setattr(following, "WINDOWS", (2000, 4000))
    path.write_text(lines([user("go"), *(r for _ in range(30) for r in bash("make", "")), says("Done.")]))
    events = follow(str(path), None)[1]
    assert (type(events[0]), events[-1].text) == (Gap, "Done.")
    assert len(events) < 15


def test_a_cold_start_keeps_the_folder_from_the_first_record(path):
    path.write_text(rollout(*(said(role, "x" * 2000) for role in ("user", "assistant") * 200)))
    assert [event.cwd for event in follow(str(path), None)[1] if type(event) is Context] == ["/srv/shop"]


def test_an_empty_file_gives_nothing_and_a_missing_one_an_error(path):
    with pytest.raises(ClaimlintError, match="no such file"):
        follow(str(path), None)
    path.touch()
    assert follow(str(path), None)[1] == []


def test_following_imports_one_reader_and_no_library(path):
    path.write_text(told("claude"))
    script = "import sys, claimlint.readers.follow as f; f.follow(sys.argv[1], None); print(*sys.modules)"
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    run = subprocess.run(
        [sys.executable, "-S", "-c", script, path], env=environment, capture_output=True, text=True
    )
    modules = set(run.stdout.split())
    assert "claimlint.readers.agents.claude" in modules
    assert not modules & {"msgspec", "typing", "gzip", "pathlib", "claimlint.readers.agents.codex"}
