"""A report as one page that loads nothing."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files

from claimlint import __version__
from claimlint.model.report import Report
from claimlint.outputs import wording
from claimlint.outputs.html import figures, findings
from claimlint.outputs.html.markup import Markup, joined, tag
from claimlint.outputs.redaction import redacted
from claimlint.stats.summary import Summary


def render(report: Report, summary: Summary | None = None, *, quotes: bool = True) -> str:
    return page(body(report, summary, quotes=quotes))


def body(report: Report, summary: Summary | None = None, *, quotes: bool = True) -> Markup:
    """Give it the report before redaction, which drops the dates, and any `summary` after masking."""
    rates = figures.in_full(summary) if summary else figures.in_brief(report)
    report = redacted(report, quotes=quotes, claims=False, timelines=True)
    found, _, claims = wording.headline(report).partition(". ")
    return tag(
        "div.report",
        tag("header", tag("h1", found.rstrip(".")), tag("p", " ".join([claims, *wording.remarks(report)]))),
        _problems("error", "Could not be checked", report.errors),
        _problems("warning", "Warnings about the files", wording.cautions(report)),
        rates,
        findings.section(report),
    )


def page(content: Markup) -> str:
    style, script = (Markup(_asset(name)) for name in ("page.css", "findings.js"))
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


def _problems(level: str, what: str, messages: Sequence[str]) -> str:
    if not messages:
        return ""
    title = tag("summary", f"{what} ({len(messages):,})")
    items = tag("ul", *(tag("li", message) for message in messages), tabindex=0)
    return tag(f"details.problems.{level}", title, items, **({"open": ""} if level == "error" else {}))


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")


def _allowed(source: str) -> str:
    """What lets this one style or script through the policy."""
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
