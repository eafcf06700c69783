"""`claimlint fixture`."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

import click
import tomli_w

from claimlint.claims.language import Languages
from claimlint.cli import console
from claimlint.cli.options import config_option
from claimlint.engine.statements import fingerprint
from claimlint.export.fixtures.retell import retold
from claimlint.export.redact import redacted
from claimlint.pipeline.examples import problems
from claimlint.pipeline.examples.claims import observed
from claimlint.pipeline.load import load_rulebook
from claimlint.rulebook.build import build_rulebook
from claimlint.rulebook.locations import rule_files
from claimlint.rulebook.mistakes import unknown
from claimlint.support.errors import ClaimlintError
from claimlint.support.masking import printable
from claimlint.support.text import unreadable

if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook, Table

_NOTHING = "none"
_VERSIONS = {"fixtures": 1, "claims": 2}
_DEFAULT_FOLDER = "lint-rules"


@click.group("fixture")
def command() -> None:
    """Save a false alarm or a miss as an example that `claimlint rules test` runs."""


@command.command("add")
@click.argument("source", metavar="SENTENCE|LOG:LINE")
@click.option(
    "--expect",
    multiple=True,
    metavar="X",
    help=f"What should be found: a kind of claim for a sentence, a rule's id for a log, or `{_NOTHING}`. "
    "Repeatable. Without it, what is found now is taken for a false alarm.",
)
@click.option(
    "--keep", multiple=True, type=int, metavar="LINE", help="Keep this line of the log. Repeatable."
)
@click.option(
    "--to", metavar="FOLDER", help=f"The rule folder. Default: the last of rule-paths, or {_DEFAULT_FOLDER}."
)
@config_option
def add(source: str, expect: Sequence[str], keep: Sequence[int], to: str | None, config: str | None) -> None:
    """Write a small, redacted example into your rule folder.

    A SENTENCE tests which claims are found in it. LOG:LINE, as a finding gives it, tests the verdict on that
    message, and keeps only the steps of the session that bear on it.
    """
    folders = load_rulebook(config=config).config["rule-paths"]
    book = build_rulebook(rule_files(*folders), problems)  # as `rules test` will see it
    if place := _place_in_log(source):
        kind, key, choices = "fixtures", "finds", list(book.rules())
        example = retold(*place, keep, book)
    else:
        kind, key, choices = "claims", "claims", list(book.built(Languages).kinds)
        example = _sentence(source, keep, book)
    found, wanted = example[key], _wanted(expect, example[key], choices)
    folder = to or (folders[-1] if folders else _DEFAULT_FOLDER)
    path = _write(os.path.join(folder, kind), _VERSIONS[kind], {**example, key: wanted})

    is_in_force = os.path.abspath(folder) in folders
    test = "claimlint rules test" if is_in_force else f"claimlint rules test {folder}"
    state = "holds" if wanted == found else f"fails until the rules are put right: they find {_listed(found)}"
    lines = (
        f"Wrote {path}, which expects {_listed(wanted)}. It {state}.",
        f"`{test}` runs it. Read it before you share it: only secrets of known shapes are masked.",
    )
    console.say(printable("\n".join(lines), lines=True))


def _place_in_log(source: str) -> tuple[str, int] | None:
    """A mistyped path must be an error, not a sentence."""
    path, _, line = source.rpartition(":")
    if re.fullmatch("[0-9]{1,12}", line) and (os.path.exists(path) or re.fullmatch(r"[^\s.]*\.\S+", path)):
        return path, int(line)
    if os.path.isfile(source):
        raise ClaimlintError(f"{source}: say which line of the log is meant, as in {source}:12")
    return None


def _sentence(source: str, keep: Sequence[int], book: Rulebook) -> Table:
    if keep:
        raise ClaimlintError("--keep goes with LOG:LINE, not with a sentence")
    text = redacted(source).strip()
    if not text:
        raise ClaimlintError("the sentence is empty")
    return {"text": text, "claims": observed(text, book)["claims"]}


def _wanted(expect: Sequence[str], found: list[str], choices: Collection[str]) -> list[str]:
    if not expect and not found:
        raise ClaimlintError(
            f"nothing is found there now. Say what should be, with --expect: {', '.join(sorted(choices))}"
        )
    for name in expect:
        if name not in (*choices, _NOTHING):
            raise ClaimlintError(f"--expect: {unknown('value', name, [*sorted(choices), _NOTHING])}")
    if _NOTHING in expect and len(set(expect)) > 1:
        raise ClaimlintError(f"--expect {_NOTHING} cannot go with another value")
    return sorted(set(expect) - {_NOTHING})


def _write(folder: str, version: int, example: Table) -> str:
    """The name comes from the content, so an example cannot be added twice."""
    text = tomli_w.dumps({"version": version, "examples": [example]}, multiline_strings=True)
    path = os.path.join(folder, f"example-{fingerprint(text)[:8]}.toml")
    if os.path.lexists(path):
        raise ClaimlintError(f"{path} already exists, and was left as it is")
    try:
        os.makedirs(folder, exist_ok=True)
        with open(path, "x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except OSError as error:
        raise unreadable(path, error) from error
    return path


def _listed(names: list[str]) -> str:
    return ", ".join(names) or "nothing"
