"""Load the rulebook. What only a build needs is imported late, since the hook comes this way."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from claimlint.rulebook.book import Rulebook
from claimlint.rulebook.bundle import Bundle, stamp
from claimlint.rulebook.locations import config_candidates, rule_files
from claimlint.support.errors import ClaimlintError


def load_rulebook(
    start: str = ".",
    config: str | None = None,
    around_build: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> Rulebook:
    """The rules under the named config file, or else under the one nearest to the path `start`."""
    candidates = [os.path.abspath(config)] if config else config_candidates(start)
    bundle = Bundle(candidates)
    if not (book := bundle.load()):
        with around_build():
            book = _build(candidates, bundle)
    if config and not book.config_path:
        raise ClaimlintError(f"{config}: it has no [tool.claimlint] table")
    return book


def builtin_rulebook() -> Rulebook:
    """The built-in rules under the default config, read afresh."""
    from claimlint.pipeline.examples import problems
    from claimlint.rulebook.build import build_rulebook

    return build_rulebook([], problems)


def _build(candidates: list[str], bundle: Bundle) -> Rulebook:
    from claimlint.pipeline.examples import problems
    from claimlint.rulebook.build import build_rulebook
    from claimlint.rulebook.config import read_config
    from claimlint.support.text import unreadable

    config, path = next(((found, path) for path in candidates if (found := read_config(path))), (None, None))
    try:
        files = rule_files(*config["rule-paths"]) if config else []
    except OSError as error:
        raise unreadable(error.filename, error) from error
    before = stamp(files)
    book = build_rulebook(files, problems, config, path)
    bundle.save(book, before)
    return book
