"""What a sentence shows as its proof: the code block, table or list right below it."""

from __future__ import annotations

from itertools import islice, takewhile

from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.claims.claim import Claim
    from claimlint.claims.language import Grammar

_MOST_ROWS = 40
_MOST_FIGURES = 8
_SIGN_OF_OUTPUT = r"(?m)^\s*[$%❯] |`[^`\n]{0,60}:\W{0,9}$"  # a prompt, or a lead-in that names a command
_MOST_BLOCKS = 5
_ABOVE_COMMAND = r"\n{1,3}```\w{0,12}\n\$ "
_FENCES = ("```", "~~~")
_ITEM = r"\s*(?:\||[-*+•]\s|\d{1,3}[.)]\s)"
_PROMPTS = ("$ ", "% ", "❯ ")
_NAMED_COMMAND = r"(?i)\b(?:ran|run|running|of|from) `([^`]{2,200})`[^`]{0,60}:\W*$"
_TIMING = (
    r"(?<![\w.,])(\d{1,9}(?:[.,]\d{1,9})?) ?(?:[nuµμm]?s|sec(?:ond)?s?|ops|req|rps|[kmg]i?b(?:/s)?)(?![a-z])"
)


def with_proof(claim: Claim, shows: str, text: str, grammar: Grammar) -> Claim | None:
    """The claim with the `output` or the `timings` that it shows. None when it shows none."""
    end = claim.row + 1 + _MOST_ROWS
    own, *rows = text.split("\n", end)[claim.row : end]
    leads_in = own.rstrip().endswith(claim.quote)
    block, is_fenced = _block([row.strip() for row in rows if row.strip() and leads_in])
    if shows == "output":
        return _with_output(claim, block) if is_fenced else None
    lowered = "\n".join([claim.quote, *block]).lower().replace("*", "")
    figures = [
        match[0]
        for match in compiled(_TIMING).finditer(lowered)
        if not grammar.part("approximate").search(lowered, max(0, match.start() - 16), match.start() + 1)
    ]
    return claim.replace(shown=figures[:_MOST_FIGURES], numbers=None) if figures else None


def may_show_output(text: str) -> bool:
    return any(fence in text for fence in _FENCES) and compiled(_SIGN_OF_OUTPUT).search(text) is not None


def rows_above_commands(text: str) -> list[int]:
    """The last row of prose above each code block that starts with a prompt."""
    found = islice(compiled(_ABOVE_COMMAND).finditer(text), _MOST_BLOCKS) if "\n$ " in text else ()
    return [text.count("\n", 0, match.start()) for match in found]


def _block(rows: list[str]) -> tuple[list[str], bool]:
    if rows and rows[0].startswith(_FENCES):
        return list(takewhile(lambda row: not row.startswith(_FENCES), rows[1:])), True
    return list(takewhile(compiled(_ITEM).match, rows)), False


def _with_output(claim: Claim, block: list[str]) -> Claim | None:
    """The block's first command, and what it is said to have printed."""
    if not block:
        return None
    if not block[0].startswith(_PROMPTS):  # the sentence may name the command: "I ran `pytest`:"
        named = compiled(_NAMED_COMMAND).search(claim.quote)
        return claim.replace(shown=[named[1], *block], numbers=None, is_state=True) if named else None
    output = list(takewhile(lambda row: not row.startswith(_PROMPTS), block[1:]))
    is_printed = any(not row.startswith("#") for row in output) and not block[0].endswith("\\")
    return claim.replace(shown=[block[0][2:], *output], numbers=None) if is_printed else None
