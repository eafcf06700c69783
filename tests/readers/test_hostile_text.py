"""Long runs of the characters that patterns look for. A pattern that is not linear would hang these tests."""

import pytest

import claimlint
from readers.reading import bash, log_of, says, user
from readers.stories import EVERY, RED, Story, lines, told

SIZE = 100_000
PIECES = [
    " ",
    "a",
    "1",
    "`",
    "** `",
    "'",
    '"\\',
    "(",
    "[",
    "<",
    "<<",
    "$(",
    "\x1b]",
    "a/",
    "1 passed ",
    "all tests ",
    "\n",
]


def pumped(piece):
    return piece * (SIZE // len(piece))


def test_a_claim_is_still_caught_after_hostile_prose_commands_and_output(tmp_path):
    records = []
    for text in map(pumped, PIECES):
        records += [user(text), says(text), *bash(f"echo {text}", ""), *bash("pytest", text)]
    (tmp_path / "log").write_text(
        lines([*records, user("go"), *bash("pytest", RED.output, True), says(RED.closing)])
    )
    report = claimlint.lint(tmp_path / "log")
    assert not report.errors
    assert (report.findings[-1].rule, report.findings[-1].line) == ("contradicted-claim", len(records) + 4)


@pytest.mark.parametrize("name", EVERY)
def test_every_reader_gets_past_hostile_output(name):
    for piece in PIECES:
        log = log_of(told(name, Story(pumped(piece)[:30_000], 1)))
        assert RED.closing in list(log.events())[-1].text
