"""No command makes the scanner or the ledger fail, or do more than linear work."""

import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimlint.ledger.actions import actions_of
from claimlint.ledger.edits import edits_of
from claimlint.model.events import Command
from claimlint.shell.scan import scan
from claimlint.support import records

PIECES = [
    *"'\"`\\$(){}|&;<>#!=\n ",
    *["$(", "<<E", "\nE\n", "<(", "[[ ", "((", "&&", "2>", "if ", "then ", "fi", "for x in a b; do ", "done"],
    *[
        "case ",
        " in ",
        "function ",
        "f() ",
        "f ",
        "a=$a$a",
        "cd a",
        "eval ",
        "sh -c ",
        "env ",
        "npx ",
        "@'\n",
    ],
    *[
        "git commit -m ",
        "git stash",
        "sed -i ",
        "mv ",
        "python -c ",
        "pnpm -F ",
        "exit",
        "\0",
        "\ud800",
        "\x1c",
    ],
]


def read(line, shell, book):
    steps = scan(line, "/shop", shell, book)
    command = Command(line=1, command=line, output=line, exit_code=1)
    return steps, edits_of(command, steps, "/shop", book), actions_of(command, steps, book)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from(["posix", "powershell"]))
def test_any_text_gives_facts_that_can_be_saved(book, line, shell):
    facts = [list(found) for found in read(line, shell, book)]
    assert records.loads(records.dumps(facts)) == facts


def calls_made(line, shell, book):
    count = 0

    def note(*_):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        read(line, shell, book)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("shell", ["posix", "powershell"])
@pytest.mark.parametrize(
    "piece", ["(", "$(", '"$(', "! ", "a|", "a&&", "eval ", "env ", "if ", "cat <<E ", "{ ", "a >b "]
)
def test_twice_the_text_takes_about_twice_the_calls(book, piece, shell):
    short, long = (calls_made(piece * times, shell, book) for times in (400, 800))
    assert long < 2.3 * short


@pytest.mark.parametrize(
    "line",
    [
        "a=xx;" + "a=$a$a;" * 60 + "echo $a",
        "f() { f; f; f; }; f",
        "for x in 1 2 3 4 5 6 7 8; do " * 30 + "a; " + "done; " * 30,
        "a='eval $a; eval $a'; eval $a",
    ],
)
def test_a_line_that_multiplies_itself_stays_small(book, line):
    steps = scan(line, "", "posix", book)
    assert sum(len(word) for step in steps for word in step.words) < 1_000_000
