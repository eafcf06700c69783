"""A report as one page that loads nothing."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files

from markupsafe import Markup

from claimlint import __version__
from claimlint.model.report import Report
from claimlint.outputs import wording
from claimlint.outputs.html import panels
from claimlint.outputs.html.findings import FindingList
from claimlint.outputs.html.markup import joined, tag
from claimlint.outputs.html.overview import overview
from claimlint.outputs.redaction import redacted
from claimlint.outputs.stats.redaction import masked
from claimlint.outputs.stats.wording import DEPENDENCE
from claimlint.stats.summary import Summary, summarise


def render(report: Report, summary: Summary | None = None, *, quotes: bool = True) -> str:
    return page(body(report, summary, quotes=quotes))


def body(report: Report, summary: Summary | None = None, *, quotes: bool = True) -> Markup:
    """Give it the report before redaction, which drops the claims' dates, and any `summary` after masking."""
    lay_out = panels.in_full if summary else panels.in_brief
    summary = summary or masked(summarise(report, by=panels.BRIEF_GROUPINGS), quotes=quotes)
    safe = redacted(report, quotes=quotes, claims=False, timelines=True)
    found = FindingList(report, safe)
    return tag(
        "div.report",
        _header(safe),
        _problems("error", "Could not be checked", safe.errors),
        _problems("warning", "Warnings about the files", wording.cautions(safe)),
        overview(report, summary.tally),
        lay_out(safe, summary, found),
        tag("p.hint", f"Ranges are 95% intervals. {DEPENDENCE}") if summary.tally.claims else "",
        found.section(),
    )


def page(content: Markup) -> str:
    style, script = Markup(_asset("page.css")), Markup(_asset("cards.js") + _asset("findings.js"))
    policy = (
        f"default-src 'none'; style-src {_allowed(style)}; script-src {_allowed(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    head = joined(
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", "claimlint report"),
        tag("style", style),
    )
    main = tag("main", tag("p.brand", "claimlint"), content)
    rest = tag("body", main, tag("footer", f"Made by claimlint {__version__}."), tag("script", script))
    return f"<!doctype html>\n{tag('html', tag('head', head), rest, lang='en')}\n"


def _header(report: Report) -> str:
    found, _, claims = wording.headline(report).partition(". ")
    return tag(
        "header",
        tag("h1", found.rstrip(".")),
        tag("a.skip", "Go to the findings", href="#findings") if report.findings else "",
        tag("p", " ".join([claims, *wording.remarks(report)])),
    )


def _problems(level: str, what: str, messages: Sequence[str]) -> str:
    if not messages:
        return ""
    title = tag("summary", f"{what} ({len(messages):,})")
    items = tag("ul", *(tag("li", message) for message in messages), tabindex=0)
    return tag(f"details.problems.{level}", title, items, open="" if level == "error" else None)


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")


def _allowed(source: str) -> str:
    """What lets this one style or script through the policy."""
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
