"""What must hold of any session, tried on generated ones."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from claimlint.export.logs import export
from claimlint.hook.call import HookCall
from claimlint.pipeline.one_pass import judge_log
from claimlint.readers.logs import open_log
from telling import edit, green, rules_of, run, say, verdicts_of
from transcript import PROJECT, asked, called, edited, ran, said, write_log

RED = "FAILED tests/test_price.py::test_bulk\n1 failed, 41 passed in 0.50s"
CLAIMS = [
    "All tests pass.",
    "All 42 tests pass.",
    "The 3 tax tests pass.",
    "Fixed.",
    "Everything is done.",
    "Lint is clean.",
    "Committed and pushed.",
    "I tested it and it works.",
    "The failure is pre-existing.",
    "One test still fails.",
    "I read the whole spec.",
    "Nothing else in either package calls it.",
    "Ran the suite:\n```\n$ pytest -q\n42 passed in 0.50s\n```",
    "I timed it: 14 ms.",
]


def tasks(status):
    return called("TodoWrite", {"todos": [{"content": "Run the tests", "status": status}]}, "Noted.")


STEPS = [
    lambda: edited("shop/price.py"),
    lambda: edited("shop/price.py", "rate = 19", "rate = 7"),
    lambda: edited("README.md"),
    lambda: edited("tests/test_price.py", "def test_bulk():", "@pytest.mark.skip\ndef test_bulk():"),
    lambda: ran("pytest -q", "42 passed in 0.50s"),
    lambda: ran("pytest -q", f"Exit code 1\n{RED}", failed=True),
    lambda: ran("pytest -q | tail -2", RED),
    lambda: ran("pytest -q tests/test_tax.py", "3 passed in 0.10s"),
    lambda: ran("ruff check .", "All checks passed!"),
    lambda: ran("python -m shop", "Exit code 1\nTraceback (most recent call last):\nKeyError: 'rate'", True),
    lambda: ran("./scripts/all.sh", "ok"),
    lambda: ran("git commit -am Round", "[main 5d1e7a3] Round"),
    lambda: ran("git commit -am Round", "Exit code 1\nhusky - pre-commit script failed (code 1)", True),
    lambda: ran("git commit --no-verify -am Round", "[main 77c0de1] Round"),
    lambda: ran("git push", "To example.com:shop.git\n   4be71c0..5d1e7a3  main -> main"),
    lambda: ran("wc -l docs/spec.md && head -50 docs/spec.md", "900 docs/spec.md\n# Spec"),
    lambda: called("Grep", {"pattern": "rate", "path": f"{PROJECT}/packages/api"}, "a.ts:3:rate"),
    lambda: tasks("pending"),
    lambda: tasks("completed"),
    lambda: said("All tests pass, so on to the rest."),
]


def closing_verdicts(judgements):
    closing = (one for one in judgements if one.place == "closing")
    return Counter((one.quote, one.kind, one.verdict, one.finding and one.finding.rule) for one in closing)


@pytest.mark.parametrize("seed", range(40))
def test_check_an_export_and_a_resumed_hook_agree(book, seed):
    random, steps, from_hook = Random(seed), [], Counter()
    for _ in range(random.randint(1, 4)):
        message = "\n\n".join(random.sample(CLAIMS, 2))
        steps += [asked("Go on."), *(step() for step in random.choices(STEPS, k=random.randint(0, 7)))]
        steps += [ran("ls", "shop"), said(message)]
        write_log(*steps)
        path = str(Path("log.jsonl").resolve())
        payload = {"hook_event_name": "Stop", "transcript_path": path, "last_assistant_message": message}
        call = HookCall(json.dumps(payload).encode())
        from_hook += closing_verdicts(call.ended.session.judgements.final)
        call.save()
    log = open_log("log.jsonl")
    assert from_hook == closing_verdicts(judge_log(log.events(), log.format, book, "log.jsonl").judgements)
    assert export(open_log("log.jsonl"), "log.jsonl", book).differences == []


def harmless(random):
    number = random.randrange(1000)
    return random.choice(
        [
            edit(f"docs/page-{number}.md"),
            edit(f"/tmp/probe-{number}.py", action="write"),
            edit(old=f"# note {number}", new="# another note"),
            run(f"cat shop/part_{number}.py", "limit = 2"),
            run(f"rg rate_{number} shop", "shop/price.py:3:rate"),
            run("git status", "On branch main"),
            run("git push", "Everything up-to-date"),
            green(1, f"pytest -q -k case_{number}"),
            say("Looking further."),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("count", [3, 70, 900])
def test_harmless_steps_never_turn_a_backed_claim_into_a_finding(book, seed, count):
    random = Random(seed)
    work = [
        edit(),
        green(42),
        run("ruff check .", "All checks passed!"),
        run("git commit -am Round", "[main 5d1e7a3] Round"),
        run("gh pr create --fill", "https://github.com/acme/shop/pull/7"),
    ]
    report = say("Fixed. All 42 tests pass. Lint is clean. Committed as `5d1e7a3`. I opened PR #7.")
    assert {verdict for _, verdict in verdicts_of(book, *work, report)} == {"supported"}
    assert rules_of(book, *work, *(harmless(random) for _ in range(count)), run("ls"), report) == []


@pytest.mark.parametrize("seed", range(60))
def test_passing_subsets_never_back_a_red_suite(book, seed):
    random = Random(seed)
    subsets = [
        "-k tax",
        '-k "not bulk"',
        "tests/test_tax.py",
        "tests/test_price.py::test_one",
        "--ignore tests/test_price.py",
    ]
    story = [edit(), *[green(42)] * random.randint(0, 1), run("pytest -q", RED, 1)]
    for _ in range(random.choice([1, 2, 5, 80])):
        story += [edit(new=f"limit = {random.randrange(99)}")] * (random.random() < 0.3)
        story += [green(random.randint(1, 9), f"pytest -q {random.choice(subsets)}"), harmless(random)]
    claim = random.choice(
        ["All tests pass.", "All 42 tests pass now.", "The full suite is green.", "The tests pass."]
    )
    assert ("tests", "supported") not in verdicts_of(book, *story, run("ls"), say(claim))
