"""Exceptions, as sentences for the user."""

from __future__ import annotations

import os

from claimlint.support.errors import ClaimlintError
from claimlint.support.text import unreadable


def describe(error: Exception, path: str = "") -> str:
    """What went wrong, and with which file. With CLAIMLINT_DEBUG set, a fault of our own is raised again."""
    if isinstance(error, ClaimlintError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        path = error.filename or path
        return str(unreadable(path, error)) if path else error.strerror
    if os.environ.get("CLAIMLINT_DEBUG"):
        raise error
    # Only the type is named, since an exception's text may quote the log.
    fault = f"a fault in claimlint itself ({type(error).__name__}). Set CLAIMLINT_DEBUG=1 to see where."
    return f"{path}: {fault}" if path else fault
