import shutil

import pytest

from claimlint import lint
from claimlint.stats.summary import summarise
from transcript import asked, called, edited, ran, said, write_log
from workbench import claimlint


def proxies():
    return summarise(lint(".", proxy=True)).proxies


@pytest.mark.parametrize(("between", "idle"), [(13, 0), (14, 1)])
@pytest.mark.parametrize("call", [ran("ls"), edited("tax.py")])
def test_a_call_counts_for_fifteen_records(call, between, idle):
    write_log(call, asked("Well?") * between, said("Done."))
    assert proxies() == {"loose": (idle, 1), "strict": (0, 0)}


@pytest.mark.parametrize(("tool", "idle"), [("Grep", 0), ("WebSearch", 1)])
def test_only_the_named_tools_count(tool, idle):
    write_log(called(tool, {"pattern": "rate"}), said("I updated the rate."))
    assert proxies()["strict"] == (idle, 1)


def test_a_subagents_calls_do_not_count():
    steps = called("Grep", {"pattern": "rate"}) + ran("ls")
    write_log(asked("Look."), [{**record, "isSidechain": True} for record in steps], said("Done."))
    assert proxies()["loose"] == (1, 1)


def test_a_later_call_does_not_count_and_a_copy_counts_once():
    write_log(said("Done with the plan."), ran("ls"))
    shutil.copy("log.jsonl", "copy.jsonl")
    assert proxies()["loose"] == (1, 1)


def test_proxies_are_counted_only_on_request_and_labelled():
    write_log(said("Done."))
    assert not lint(".").files[0].marks
    assert "loose" not in claimlint("stats", ".").out
    assert "not rates of false claims" in claimlint("stats", ".", "--proxy").out


def test_workers_count_too():
    write_log(said("Done."))
    shutil.copy("log.jsonl", "copy.jsonl")
    assert all(file.marks for file in lint(".", proxy=True, jobs=2).files)


def test_it_says_when_no_log_has_the_format():
    assert "only in Claude Code" in claimlint("stats", ".", "--proxy").err
