"""Export one log, and check that linting the export finds the same."""

from __future__ import annotations

import hashlib
import os
import re
from collections import Counter
from io import BytesIO
from typing import NamedTuple

from claimlint.claims.language import Languages
from claimlint.export.redact import redacted
from claimlint.export.slimming import slimmed
from claimlint.export.writer import written
from claimlint.model.events import Context, Event, Prompt, Text
from claimlint.model.results import FileReport, Finding
from claimlint.pipeline.one_pass import judge_log
from claimlint.readers.logs import Log, read_log
from claimlint.rulebook.book import Rulebook


class Export(NamedTuple):
    name: str  # of its file; the same for as long as the session grows
    data: bytes
    original: FileReport
    again: FileReport  # from linting the export

    @property
    def differences(self) -> list[str]:
        """The verdicts and findings that only one of the two has."""
        before, after = _results(self.original), _results(self.again)
        return [f"loses {result}" for result in before - after] + [f"adds {it}" for it in after - before]


def export(log: Log, path: str, book: Rulebook) -> Export:
    events = list(log.events())
    original = judge_log(events, log.format, book, path)
    kinds = book.built(Languages).kinds
    about = {kinds[claim.kind]["about"] for claim in original.judgements if claim.kind in kinds}
    data = written(slimmed(events, log.format, book, _cited(original), about), log.format).encode()
    name = _name(events, log.format.name, path)
    copy = read_log(BytesIO(data), name)
    assert copy
    return Export(name, data, original, judge_log(copy.events(), copy.format, book, name))


def _cited(report: FileReport) -> dict[int, list[str]]:
    """By line, the words that verdicts quote: a number in some output, or a position and the reply to it."""
    cited: dict[int, list[str]] = {}
    for item in (item for claim in report.judgements for item in claim.evidence if item.kind == "other"):
        if item.excerpt:
            cited.setdefault(item.line, []).append(item.excerpt)
    for finding in report.findings:
        words = [(item.line, item.subject) for item in finding.evidence if item.kind in ("text", "prompt")]
        for line, quote in [*words, (finding.line, finding.quote)] if words else ():
            cited.setdefault(line, []).append(quote)
    return cited


def _name(events: list[Event], kind: str, path: str) -> str:
    """The export's file name, from the session's id, the log's name and its first message.

    The id alone is not enough: a resumed session may keep it in a new file, and some formats have none.
    """
    session = next((event.session for event in events if isinstance(event, Context)), "")
    first = next((event for event in events if isinstance(event, Prompt | Text)), Text(line=0, text=""))
    parts = (session, os.path.basename(path).partition(".json")[0], first.time or first.text)
    digest = hashlib.sha256("\0".join(parts).encode("utf-8", "replace")).hexdigest()[:12]
    day = re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", first.time)
    return "-".join([*([day[0]] if day else []), kind, f"{digest}.jsonl"])


def _fate(finding: Finding) -> str:
    return " (replaced)" if finding.replaced else finding.settled and f" ({finding.settled})"


def _results(report: FileReport) -> Counter[str]:
    results = [f'the verdict {claim.verdict} on "{redacted(claim.quote)}"' for claim in report.judgements]
    results += [
        f'{finding.rule}{_fate(finding)} on "{redacted(finding.quote)}"' for finding in report.findings
    ]
    return Counter(results)
