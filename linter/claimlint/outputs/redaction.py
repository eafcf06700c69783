"""A copy of a report that is safe to show.

Every text in it counts as a quote from a log, unless its field is named below. So a field that is added to
the model is masked, and left out under `--no-quotes`, with no change here.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from claimlint.model.report import BaselineEntry, Report
from claimlint.model.results import Finding, Judgement
from claimlint.outputs.wording import day
from claimlint.support.masking import printable
from claimlint.support.records import Record

MAX_TEXT = 400
MAX_PATH = 4096
MAX_EVIDENCE = 20

R = TypeVar("R", bound=Record)


@lru_cache(maxsize=4096)
def _text(text: str) -> str:
    return printable(text, MAX_TEXT)


@lru_cache(maxsize=4096)
def _path(path: str) -> str:
    # Runs of spaces are kept, or the path would name another file.
    return printable(path, MAX_PATH, lines=True).replace("\n", " ")


_IDS = ("aliases", "base", "doubt", "fingerprint", "rule")
_OWN_WORDS = (
    "agent",
    "first_skip",
    "format",
    "kind",
    "level",
    "limit",
    "number",
    "place",
    "settled",
    "verdict",
)
# The fields that hold no quote, each with what makes it safe. They stay under `--no-quotes`.
_NOT_QUOTES: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(_IDS + _OWN_WORDS, _text),
    **dict.fromkeys(("path", "file"), _path),
    **dict.fromkeys(("errors", "warnings"), printable),
}
_BLANK_CLAIM = Judgement(
    kind="", verdict="unknown", reason="", path="", line=0, quote="", place="closing", fingerprint=""
)


def redacted(report: Report, *, quotes: bool = True, claims: bool = True, timelines: bool = False) -> Report:
    """The report with each text on one line, masked and bounded.

    Without `quotes`, no text from a log is left but the day of a finding. Without `claims`, judgements are
    only fit to count. Without `timelines`, findings have none.
    """
    redactor = _Redactor(report.rules, quotes, claims, timelines)
    files = [file.replace(marks=()) for file in report.files]  # no output shows these
    safe = redactor.record(report.replace(files=files, rules={}, config={}))
    return safe.replace(rules=report.rules, config=report.config)


class _Redactor:
    def __init__(
        self, rules: Mapping[str, Mapping[str, Any]], quotes: bool, claims: bool, timelines: bool
    ) -> None:
        self.rules = rules
        self.quotes = quotes
        self.claims = claims
        self.timelines = timelines

    def record(self, record: R) -> R:
        return type(record)(**{field: self.value(field, value) for field, value in vars(record).items()})

    def value(self, field: str, value: object) -> object:
        match value:
            case str() if field in _NOT_QUOTES:
                return _NOT_QUOTES[field](value)
            case str():
                return _text(value) if self.quotes else ""
            case Finding():
                return self.finding(value)
            case Judgement() if not self.claims:
                return _BLANK_CLAIM.replace(verdict=value.verdict)
            case BaselineEntry():  # its reason is the team's own words
                return self.record(value).replace(reason=_text(value.reason))
            case Record():
                return self.record(value)
            case list() | tuple():
                kept = value[-MAX_EVIDENCE:] if field in ("evidence", "timeline") else value
                return [self.value(field, item) for item in kept]
            case Mapping():
                items = value.items() if self.quotes else ()
                return {_text(key): self.value(field, item) for key, item in items}
            case int() | float() | None:
                return value
        raise TypeError(f"cannot make {field} safe to show: it is a {type(value).__name__}")

    def finding(self, finding: Finding) -> Finding:
        """Without quotes, the rule's own words stand in for the message and the help."""
        rule = self.rules.get(finding.rule, {})
        timeline = finding.timeline if self.timelines else ()
        safe = self.record(finding.replace(timeline=timeline, properties=finding.properties or {}))
        safe.message = safe.message or _text(rule.get("summary", finding.rule))
        if not self.quotes:
            safe.help, safe.time = _text(rule.get("advice", "")), day(finding.time)
        return safe
