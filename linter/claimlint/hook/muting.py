"""The words by which a person switches the hook off, or on again."""

from __future__ import annotations

from claimlint.support.patterns import compiled

_BEFORE = r"(?:(?:please|pls|ok|okay|hey|now|just|and|also|can you|could you) )*"
_AFTER = (
    r"(?: (?:please|pls|thanks|thank you|now|again|for now|for (?:this|the rest of th(?:e|is)) session))*"
)
_NAME = r"(?:the )?claimlint(?: hook)?"
_ORDER = (
    rf"(?:(?:turn|switch) )?{_NAME}:? (?:back )?(?:off|on)"
    rf"|(?:(?:turn|switch) (?:off|on)|mute|unmute|disable|enable) {_NAME}"
)
_LONGEST_LINE = 1000


def muted_after(prompt: str, muted: bool) -> bool:
    """Whether the hook is muted after this prompt.

    The order must be a whole clause of the first or last line: "claimlint off please" or "Turn claimlint off,
    and go on", but not "Never turn claimlint off", nor a line in the middle of pasted text.
    """
    lines = prompt.strip().lower().split("\n")
    for line in (lines[0][:_LONGEST_LINE], lines[-1][-_LONGEST_LINE:]):
        if "claimlint" not in line:
            continue
        for clause in compiled(r"[.,;!]").split(line.replace("claimlint,", "claimlint")):
            words = compiled(r"[`*_\"“”]").sub("", clause).split()
            if compiled(rf"{_BEFORE}(?:{_ORDER}){_AFTER}|(?:can|could) you (?:{_ORDER}){_AFTER}\?").fullmatch(
                " ".join(words)
            ):
                muted = not {"on", "on?", "unmute", "enable"}.intersection(words)
    return muted
