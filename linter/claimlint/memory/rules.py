"""The rules under rules/memory/, and their findings."""

from __future__ import annotations

from claimlint import paths
from claimlint.engine.judge import finding_on
from claimlint.results import Finding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.memory.page import Page
    from claimlint.results import Judgement
    from claimlint.rulebook.book import Rulebook, Table


def rules_on(page: Page, book: Rulebook) -> list[Table]:
    """The enabled rules that apply to a page, at their configured levels. A user's own come last."""
    return [
        rule
        for rule in book.built(_enabled)
        if "files" not in rule or any(paths.matches(page.path, glob) for glob in rule["files"])
    ]


def finding_of(rule: Table, judgement: Judgement) -> Finding:
    rerun = judgement.finding.rerun if judgement.finding else ""
    finding = finding_on(judgement, rule["id"], rule["level"], rule["help"], rerun)
    return finding.but(message=rule["message"].replace("{reason}", judgement.reason))


def _enabled(book: Rulebook) -> list[Table]:
    rules = book.rules()
    return [rules[file["id"]] for file in book.files("memory") if "id" in file and book.enabled(file["id"])]
