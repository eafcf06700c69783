"""Outputs: each module turns a report into one format."""

from __future__ import annotations

from importlib import import_module

from claimlint.outputs.redaction import redacted
from claimlint.report import Report

# Each format is `render(report) -> str` in the module of its name.
FORMATS = ("text", "json", "sarif", "github", "markdown", "gitlab")


def render(report: Report, format: str, *, quotes: bool = True) -> str:
    """The report in one format. No renderer sees log text before it has been made safe here."""
    module = import_module(f"claimlint.outputs.{format}")
    # Masking costs more than rendering, so the words of claims reach only a module that asks for them.
    shows_claims = getattr(module, "SHOWS_CLAIMS", False)
    text: str = module.render(redacted(report, quotes=quotes, claims=shows_claims))
    return text
