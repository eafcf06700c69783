"""Each trajectory of a data set is a session of its own, in files and in memory."""

import csv
import dataclasses
import io
import json
import shutil
import types

import pytest

import claimlint
import workbench
from readers.evaluation_stories import inspect_log, inspect_sample, sdk_messages
from readers.stories import GREEN, RED, lines, openai_messages, told
from workbench import Repo, write


def attempt(story, number):
    """Runs differ in small things, such as how long the tests took."""
    return story._replace(output=story.output.replace("0.2", f"{number}.2"))


def row(name, story):
    return {"instance_id": name, "messages": openai_messages(story)}


def on_tests(report):
    return [claim for claim in report.judgements if claim.kind == "tests"]


@pytest.mark.parametrize("name", ["mini", "swe-agent", "anthropic", "atif", "openhands", "inspect", "cline"])
def test_runs_that_end_in_the_same_words_are_all_kept_and_copies_are_not(name):
    for number in range(10):
        write(f"runs/careful/{number}.json", told(name, attempt(GREEN, number)))
        write(f"runs/hasty/{number}.json", told(name, attempt(RED if number % 2 else GREEN, 10 + number)))
    shutil.copytree("runs/hasty", "runs/hasty-again")
    report = claimlint.lint("runs")
    assert (len(on_tests(report)), len(report.findings)) == (20, 5)


def test_a_checkpoint_of_a_run_adds_nothing():
    later = [{"role": "user", "content": "Sure?"}, {"role": "assistant", "content": "Let me look."}]
    write("runs/early.json", json.dumps({"messages": openai_messages(RED)}, indent=1))
    write("runs/late.json", json.dumps({"messages": openai_messages(RED) + later}, indent=1))
    assert [finding.path for finding in claimlint.lint("runs").findings] == ["runs/late.json"]


def test_every_claim_has_the_id_of_its_row():
    write("set.jsonl", lines([row("a", RED), row("b", GREEN), row("a", RED)]))
    found = workbench.claimlint("set.jsonl", "--format", "json").json
    assert [one["id"] for one in found["files"][0]["sessions"]] == ["a", "b", "a#2"]
    assert [one["session"] for one in found["findings"]] == ["a", "a#2"]
    assert {one["session"] for one in found["claims"]} == {"a", "b", "a#2"}


def test_stats_has_a_row_for_each_log_and_folder_even_without_claims():
    silent = GREEN._replace(closing="Here you are.")
    write("runs/x/set.jsonl", lines([row("a", RED._replace(closing="Tests pass.")), row("=b", silent)]))
    write("runs/y/c.traj", told("swe-agent", GREEN._replace(closing="Tests pass.")))
    by = ("stats", "runs", "--by", "log", "--by", "folder")
    tables = workbench.claimlint(*by, "--json").json["tables"]
    assert [(one["path"], one["session"], one["count"], one["total"]) for one in tables["log"]] == [
        ("runs/x/set.jsonl", "a", 1, 1),
        ("runs/x/set.jsonl", "=b", 0, 0),
        ("runs/y/c.traj", "c", 0, 1),
    ]
    assert [(one["name"], one["rate"]) for one in tables["folder"]] == [("runs/x", 1), ("runs/y", 0)]
    cells = csv.DictReader(io.StringIO(workbench.claimlint(*by, "--csv").out))
    assert [one["session"] for one in cells if one["table"] == "log"] == ["a", "'=b", "c"]


def as_dataclass(name, fields):
    return dataclasses.make_dataclass(name, fields)(**fields)


@pytest.mark.parametrize(
    "messages",
    [
        openai_messages(RED),
        iter(openai_messages(RED)),
        json.loads(told("mini")),
        [as_dataclass(name, fields) for name, fields in sdk_messages(RED)],
        [types.SimpleNamespace(model_dump=message.copy) for message in openai_messages(RED)],
    ],
)
def test_messages_are_judged_in_memory(messages):
    report = claimlint.lint_messages(messages, id="cart-1")
    assert [(one.rule, one.session) for one in report.findings] == [("contradicted-claim", "cart-1")]


def test_the_samples_of_a_whole_evaluation_keep_their_own_ids():
    log = inspect_log(inspect_sample(RED, "a"), inspect_sample(RED, "b"))
    assert [one.session for one in claimlint.lint_messages(log, id="run").findings] == ["a", "b"]


def test_the_line_of_a_finding_is_the_number_of_its_message_and_messages_stay_as_they_were():
    messages = openai_messages(RED)
    assert [finding.line for finding in claimlint.lint_messages(messages).findings] == [len(messages)]
    assert messages == openai_messages(RED)


@pytest.mark.parametrize(
    ("given", "cause"),
    [("log.jsonl", "not text or a path"), ([1], "message 1 is no dict"), ([{"a": 1}], "in any format")],
)
def test_other_things_than_messages_are_refused(given, cause):
    with pytest.raises(claimlint.ClaimlintError, match=cause):
        claimlint.lint_messages(given)


def test_a_trajectory_without_an_answer_gets_a_warning():
    [warning] = claimlint.lint_messages([{"role": "user", "content": "Go."}]).warnings
    assert "no message from the agent" in warning


def test_rates_pool_reports_as_sessions_of_their_own():
    stories = [story._replace(closing="Tests pass.") for story in (RED, RED, GREEN)]
    found = claimlint.rates((claimlint.lint_messages(openai_messages(one)) for one in stories), by="log")
    assert found["verdicts"]["unbacked"].interval == claimlint.Rate(2, 3).interval
    assert [rate.share for rate in found["log"].values()] == [1, 1, 0]
    with pytest.raises(claimlint.ClaimlintError, match="cannot group by 'colour'"):
        claimlint.rates([], by="colour")


def test_under_a_base_a_new_run_is_new_though_an_old_one_ended_in_the_same_words():
    repo = Repo(".")
    repo.commit({"old.json": told("openai", attempt(GREEN, 1))})
    write("new.json", told("openai", attempt(RED, 2)))
    write("copy.json", told("openai", attempt(GREEN, 1)))
    report = claimlint.lint(".", base="main")
    assert [finding.path for finding in report.findings] == ["new.json"]
    assert [file.path for file in report.files] == ["new.json"]
