"""A linter for what coding agents say.

Each name is imported on first use, since the hook pays for everything that this file loads.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.api import lint, lint_messages, rates
    from claimlint.model.report import Report
    from claimlint.model.results import Conversation, Evidence, FileReport, Finding, Judgement
    from claimlint.stats.rates import Rate
    from claimlint.support.errors import ClaimlintError

__version__ = "0.1.0"
__all__ = [
    "ClaimlintError",
    "Conversation",
    "Evidence",
    "FileReport",
    "Finding",
    "Judgement",
    "Rate",
    "Report",
    "lint",
    "lint_messages",
    "rates",
]

_MODULES = {
    **dict.fromkeys(("lint", "lint_messages", "rates"), "api"),
    "Rate": "stats.rates",
    "ClaimlintError": "support.errors",
    "Report": "model.report",
}

if not TYPE_CHECKING:  # or type checkers would accept any name

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'claimlint' has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(f"claimlint.{_MODULES.get(name, 'model.results')}"), name)
