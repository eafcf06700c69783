"""Outputs: each module turns a report into one format."""

from __future__ import annotations

from importlib import import_module

from claimlint.model.report import Report
from claimlint.outputs.redaction import redacted

# Each format is `render(report) -> str` in the module of its name.
FORMATS = ("text", "json", "sarif", "github", "markdown", "gitlab", "html")


def render(report: Report, format: str, *, quotes: bool = True) -> str:
    """The report in one format. No log text is written before it has been made safe."""
    module = import_module(f"claimlint.outputs.{format}")
    if format == "html":  # it takes its rates from the claims' dates, and then redacts for itself
        return str(module.render(report, quotes=quotes))
    # Masking costs more than rendering, so the words of claims reach only a module that asks for them.
    shows_claims = getattr(module, "SHOWS_CLAIMS", False)
    text: str = module.render(redacted(report, quotes=quotes, claims=shows_claims))
    return text
