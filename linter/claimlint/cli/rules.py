"""`claimlint rules`."""

from __future__ import annotations

import click

from claimlint.cli import console
from claimlint.cli.options import config_option
from claimlint.outputs.wording import count
from claimlint.pipeline.examples.runner import files_under, run_examples
from claimlint.pipeline.load import load_rulebook
from claimlint.rulebook.locations import rule_files
from claimlint.rulebook.mistakes import unknown
from claimlint.rulebook.reference import by_gravity, describe, whole_rules
from claimlint.support.errors import ClaimlintError
from claimlint.support.masking import printable


@click.group("rules")
def command() -> None:
    """List, explain and test the rules in force, your own included."""


@command.command("list")
@config_option
def list_rules(config: str | None) -> None:
    """List the rules, each with its level, or `off`."""
    book = load_rulebook(config=config)
    rules = by_gravity(book.rules())
    width = max(len(rule["id"]) for rule in rules)
    for rule in rules:
        level = rule["level"] if book.enabled(rule["id"]) else "off"
        _say(f"{rule['id']:{width}}  {level:7}  {rule.get('summary', '')}")


@command.command("show")
@click.argument("rule_id", metavar="ID")
@config_option
def show_rule(rule_id: str, config: str | None) -> None:
    """Explain one rule, with examples."""
    book = load_rulebook(config=config)
    rules = book.rules()
    if rule_id not in rules:
        raise ClaimlintError(unknown("rule", rule_id, sorted(rules)))
    rule = whole_rules(rule_files(*book.config["rule-paths"]))[rule_id] | rules[rule_id]
    _say(f"{describe(rule)}\n\nDefined in {rule['path']}")
    if not book.enabled(rule_id):
        _say(f"Switched off by {book.config_path}")


@command.command("test")
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@config_option
def run_tests(paths: tuple[str, ...], config: str | None) -> int:
    """Run the examples in rule files.

    A PATH is a rule file or a folder of them, and need not be in the config yet. Without one, every file in
    force is tested. Exits with 1 when an example fails, and with 2 when a file is not valid.
    """
    named = [file for path in paths for file in files_under(path)]
    own = rule_files(*load_rulebook(config=config).config["rule-paths"])
    files = failing = 0
    for path, failures in run_examples(own, named):
        files += 1
        failing += len(failures)
        for failure in failures:
            _say(f"{path}: {failure}")
    outcome = count(failing, "failing example") if failing else "every example holds"
    _say(f"{count(files, 'rule file')}: {outcome}.")
    return console.FAILED if failing else console.PASSED


def _say(text: str) -> None:
    console.say(printable(text, lines=True))
