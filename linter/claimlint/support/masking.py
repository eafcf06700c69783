"""Make text from a log fit to show. The hook uses this, so nothing is compiled until it is needed."""

from __future__ import annotations

import json

from claimlint.support.patterns import compiled
from claimlint.support.secret_shapes import SHAPES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match

MASK = "[secret]"

_ESCAPES = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])"
_LINE_BREAKS = r"\r\n?|[\x0b\x0c\x85\u2028\u2029]"
# Controls, marks that reorder or hide text, and invisible tag characters. Joiners stay: scripts need them.
_HIDDEN = (
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f"
    r"\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\U000e0000-\U000e007f]"
)

# The first part of what CI runners obey in a job's output: `::error::`, `##[error]`, `##vso[task...]`.
_CI_COMMANDS = r"(?m)^[^\S\n]*:(?=:)|##(?:vso)?(?=\[)"


def mask_secrets(text: str) -> str:
    """`text` with anything that looks like a key, token or password replaced."""
    lowered = text.lower()
    for words, shape in SHAPES:
        if any(word in lowered for word in words):
            text = compiled(shape).sub(_masked, text)
    return text


def _masked(match: Match[str]) -> str:
    if "secret" not in match.re.groupindex:
        return MASK
    start, end = match.span("secret")
    return match.string[match.start() : start] + MASK + match.string[end : match.end()]


def plain(text: str) -> str:
    """`text` without terminal escapes, control or bidi characters, or surrogates. Lines and tabs stay."""
    if text.replace("\n", "").isprintable():
        return text
    text = compiled(_LINE_BREAKS).sub("\n", compiled(_ESCAPES).sub("", text))
    return compiled(_HIDDEN).sub("", text).encode("utf-8", "replace").decode()


def printable(text: str, limit: int = 0, *, lines: bool = False) -> str:
    """`text` plain, masked and inert in CI, on one line unless `lines`, and cut to any `limit`."""
    # In this order: an escape could split a secret, and so could the cut.
    text = mask_secrets(plain(text))
    if not lines:
        text = " ".join(text.split())
    if "::" in text or "##" in text:
        text = compiled(_CI_COMMANDS).sub(r"\g<0> ", text)
    return f"{text[: limit - 1].rstrip()}…" if 0 < limit < len(text) else text


def quoted(text: str, limit: int = 240) -> str:
    """Untrusted text for an agent to read, as a string literal that it cannot break out of."""
    return json.dumps(printable(text, limit), ensure_ascii=False).replace("<", "\\u003c")
