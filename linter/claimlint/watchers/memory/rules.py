"""The rules under rules/memory/, and their findings."""

from __future__ import annotations

from claimlint.engine.verdict import finding_on
from claimlint.model.results import Finding
from claimlint.watchers.memory.files import is_named_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.model.results import Judgement
    from claimlint.rulebook.book import Rulebook, Table
    from claimlint.watchers.memory.page import Page


def rules_on(page: Page, book: Rulebook) -> list[Table]:
    """The enabled rules that apply to a page, at their configured levels. A user's own come last."""
    return [
        rule
        for rule in book.built(_enabled)
        if "files" not in rule or any(is_named_by(page.path, glob) for glob in rule["files"])
    ]


def finding_of(rule: Table, judgement: Judgement) -> Finding:
    rerun = judgement.finding.rerun if judgement.finding else ""
    finding = finding_on(judgement, rule["id"], rule["level"], rule["help"], rerun)
    return finding.replace(message=rule["message"].replace("{reason}", judgement.reason))


def _enabled(book: Rulebook) -> list[Table]:
    rules = book.rules()
    return [rules[file["id"]] for file in book.files("memory") if "id" in file and book.enabled(file["id"])]
