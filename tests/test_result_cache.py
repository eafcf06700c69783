"""A cached result is the one that a fresh run gives, and only ever saves time."""

import gzip
import os
import pickle
import stat
import time
from pathlib import Path

import pytest

from claimlint import lint
from claimlint.pipeline import kept, result_cache, resuming
from claimlint.pipeline.report_pass import ReportPass
from claimlint.support.cache import Cache
from claimlint.support.pickles import unpickled
from claimlint.support.records import Record
from readers.reading import bash, says, tool, user
from readers.stories import EVERY, lines, told
from workbench import EXAMPLES, Repo, claimlint, false_claim, true_claim, write

SIDE = {"isSidechain": True, "agentId": "a1"}


@pytest.fixture(autouse=True)
def _small_new_logs_count(monkeypatch):
    monkeypatch.setattr(kept, "SETTLING_SECONDS", 0)
    monkeypatch.setattr(resuming, "LEAST_BYTES", 1)


@pytest.fixture
def lines_read(monkeypatch):
    """The line of each event that reaches the engine."""
    seen, feed = [], ReportPass.feed

    def spy(self, events, book):
        feed(self, (seen.append(event.line) or event for event in events), book)

    monkeypatch.setattr(ReportPass, "feed", spy)
    return seen


def kept_files(home, folder="*"):
    return [path for path in home.glob(f".cache/claimlint/{folder}/*") if path.parent.name != "rulebooks"]


def append(path, text):
    with open(path, "ab") as file:
        file.write(text if isinstance(text, bytes) else text.encode())


def is_as_fresh(path):
    cached, fresh = lint(path, cache=True), lint(path)
    return (cached.files, cached.errors, cached.warnings) == (fresh.files, fresh.errors, fresh.warnings)


@pytest.mark.parametrize(
    "command", ["check", "check --json", "check --sarif", "check --format html", "explain", "stats --proxy"]
)
def test_a_repeat_run_reads_no_log_and_prints_the_same(command, lines_read):
    arguments = [*command.split(), EXAMPLES]
    fresh = claimlint(*arguments, "--no-cache")
    assert claimlint(*arguments) == fresh
    lines_read.clear()
    assert claimlint(*arguments) == fresh
    assert not lines_read


def test_workers_keep_their_results_too(lines_read):
    first = claimlint("--jobs", "2", EXAMPLES)
    assert claimlint("--jobs", "1", EXAMPLES) == first
    assert not lines_read


def test_without_the_cache_nothing_is_kept_or_used(home, lines_read):
    log = write("a.jsonl", false_claim("a"))
    claimlint("--no-cache", log)
    lint(log)
    assert not kept_files(home)
    claimlint(log)
    lines_read.clear()
    claimlint("--no-cache", log)
    assert 1 in lines_read


def test_a_log_that_grew_is_read_from_where_it_ended(lines_read):
    log = write("a.jsonl", false_claim("a"))
    assert [finding.settled for finding in lint(log, cache=True).findings] == [""]
    append(log, true_claim("b"))
    lines_read.clear()
    assert [finding.settled for finding in lint(log, cache=True).findings] == ["verified"]
    assert min(lines_read) == 5


def test_a_log_of_any_format_gives_the_same_however_it_grew():
    for name in EVERY:
        data, log = told(name).encode(), write(name, "")
        line_ends = [place + 1 for place, byte in enumerate(data) if byte == ord("\n")]
        for end in sorted({*line_ends[:: 1 + len(line_ends) // 12], *range(1, len(data), 701), len(data)}):
            append(log, data[log.stat().st_size : end])
            assert is_as_fresh(log), (name, end)


def test_damage_and_a_second_log_give_the_same_however_they_arrived():
    log = write("a.jsonl", "")
    odd = '{"type": "novelty"}\n' * 30
    for line in f'{false_claim("a")}{{"type": "us\n{{"ty\n{odd}{true_claim("b")}{told("codex")}'.splitlines():
        append(log, f"{line}\n")
        assert is_as_fresh(log), line


@pytest.mark.parametrize("more", ["", true_claim("d")])
def test_an_edit_in_the_middle_is_seen_though_size_and_date_are_kept_files(more):
    padding = true_claim("a") * 20
    log = write("a.jsonl", padding + true_claim("b") + padding)
    assert not lint(log, cache=True).findings
    before = log.stat()
    time.sleep(0.02)  # a tick of the file system's clock
    write(log, padding + true_claim("b").replace("9 passed", "9 failed") + padding + more)
    os.utime(log, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert lint(log, cache=True).findings


def test_a_file_that_was_just_written_is_not_trusted_to_stay(home, monkeypatch):
    monkeypatch.setattr(kept, "SETTLING_SECONDS", 60)
    lint(write("a.jsonl", false_claim("a")), cache=True)
    assert not kept_files(home, "reports")


def test_only_a_recent_plain_log_is_expected_to_grow(home):
    os.utime(write("logs/old.jsonl", false_claim("a")), (0, 0))
    write("logs/packed.jsonl.gz", gzip.compress(false_claim("b").encode()))
    write("logs/notes.txt", "No log.")
    lint("logs", cache=True)
    assert (len(kept_files(home, "reports")), len(kept_files(home, "passes"))) == (2, 0)


def test_a_side_file_that_appears_changes_or_goes_is_seen():
    delegation = tool("Agent", {"prompt": "Test it."}, "Done.", details={"agentId": "a1"})
    log = write("s1.jsonl", lines([user("Test it."), *delegation, says("All tests pass.")]))
    side = Path("s1/subagents/agent-a1.jsonl")
    verdicts = [lint(log, cache=True).judgements[0].verdict]
    for output in ("3 passed in 0.1s", "1 failed, 2 passed in 0.1s"):
        write(side, lines([user("Test it.", **SIDE), *bash("pytest", output, "failed" in output, **SIDE)]))
        verdicts.append(lint(log, cache=True).judgements[0].verdict)
    append(log, lines([user("Thanks.")]))
    verdicts.append(lint(log, cache=True).judgements[0].verdict)
    side.unlink()
    verdicts.append(lint(log, cache=True).judgements[0].verdict)
    assert verdicts == ["unknown", "supported", "contradicted", "contradicted", "unknown"]


def test_the_config_is_part_of_the_key():
    log = write("a.jsonl", false_claim("a"))
    assert claimlint(log).status == 1
    write("claimlint.toml", '[levels]\ncontradicted-claim = "warning"\n')
    assert claimlint(log).status == 0


@pytest.mark.parametrize("change", ["rule", "option", "version", "source", "path"])
def test_whatever_else_goes_into_a_result_is_part_of_the_key(change, lines_read, monkeypatch):
    write("claimlint.toml", 'rule-paths = ["house"]\n')
    rule = write("house/files/ours.toml", "version = 1\n")
    monkeypatch.setattr(result_cache, "PACKAGE", str(write("package/engine.py", "").parent))
    log, options = write("a.jsonl", false_claim("a")), []
    assert claimlint(log).status == 1
    if change in ("rule", "source"):
        append(rule if change == "rule" else "package/engine.py", "# changed\n")
    elif change == "version":
        monkeypatch.setattr(result_cache, "__version__", "99")
    elif change == "option":
        options = ["--all"]
    else:
        log = log.resolve()
    lines_read.clear()
    assert claimlint(log, *options).status == 1
    assert 1 in lines_read


@pytest.mark.parametrize("damage", ["cut", "flipped", "folder", "no pickle"])
def test_damage_costs_only_time(damage, home, monkeypatch):
    log = write("a.jsonl", false_claim("a"))
    first = claimlint(log)
    assert len(kept_files(home)) == 2
    for path in kept_files(home):
        data = path.read_bytes()
        path.unlink()
        if damage == "folder":
            path.mkdir()
        else:
            write(path, data[:-9] if damage == "cut" else data.replace(b"failed", b"passed"))
    if damage == "no pickle":
        for cache in (kept.REPORTS, kept.PASSES):
            monkeypatch.setattr(cache, "load", lambda key: b"\x80\x05nonsense")
    assert claimlint(log) == first


def test_a_pickle_can_call_nothing():
    class Call:
        def __reduce__(self):
            return os.mkdir, ("made",)

    assert unpickled(pickle.dumps(Call()), Record) is None
    assert unpickled(pickle.dumps(Cache("x", most_files=1, most_bytes=1)), Record) is None
    assert not os.path.exists("made")


def test_the_cache_is_private_and_bounded(home, monkeypatch):
    monkeypatch.setattr(kept.REPORTS, "_most_files", 3)
    monkeypatch.setattr(kept.PASSES, "_most_bytes", 1)
    for name in "abcde":
        write(f"logs/{name}.jsonl", false_claim(name))
    assert len(lint("logs", cache=True).findings) == 5
    assert (len(kept_files(home, "reports")), len(kept_files(home, "passes"))) == (3, 1)
    modes = {
        (stat.S_IMODE(one.stat().st_mode), stat.S_IMODE(one.parent.stat().st_mode))
        for one in kept_files(home)
    }
    assert modes == {(0o600, 0o700)} or os.name == "nt"


def test_a_cache_folder_inside_a_checkout_is_not_used(tmp_path, monkeypatch, lines_read):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "shop/.cache"))
    log = write("shop/a.jsonl", false_claim("a"))
    claimlint(log)
    assert kept_files(tmp_path / "shop")
    Repo("shop")
    lines_read.clear()
    claimlint(log)
    assert 1 in lines_read
