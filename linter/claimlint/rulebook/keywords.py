"""Derive the keyword filter of a parsed pattern: what a text must hold for the pattern to match in it.

A filter is a list of needs, and a need is a set of cues of which the text must hold one. For `{is} green`
it is [{"green"}, {"is", "are"}]. A cue is a whole word of ASCII letters and digits, or any other sign.
Each step below only weakens what the pattern itself demands, so a filter never turns away a match.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from claimlint.rulebook.notation import ANY_DIGIT, Choice, Joined, Look, Named, Node, Phrase, Text, spellings

Need = frozenset[str]

_MOST_NEEDS = 4
_CUE = re.compile(r"[a-z0-9]+|[^ ]")
_DIGIT = ANY_DIGIT.source  # the cue that any digit meets
# Filters also see text as it was written. These characters of a plain sentence may have come from others.
_WRITTEN_AS = {
    ":": {"|"},  # between the cells of a table
    "'": {"’"},
    "\x01": {"`", "://", "]"},  # code, an address, or a link
    "\x02": {"."},  # a path
    "\x03": {_DIGIT, "`", "]"},  # a hash
    "\x04": {'"', "'", "“", "「"},  # a quotation
}


@lru_cache(maxsize=16384)
def needs_of(node: Node, starts_word: bool = True, ends_word: bool = True) -> Sequence[Need]:
    """The rarest needs first. The two flags say at which ends the part is known not to be inside a word."""
    match node:
        case Text(text):
            return _of_text(text, starts_word, ends_word)
        case _ if node is ANY_DIGIT:
            return [frozenset({_DIGIT})]
        case Named(_, part):
            return needs_of(part, starts_word, ends_word)
        case Look(part, is_behind, is_negated=False, touches=touches):
            return needs_of(part, is_behind or not touches, not is_behind)
        case Choice(options):
            return _either([needs_of(option, starts_word, ends_word) for option in options])
        case Joined() if texts := spellings(node):
            return _either([_of_text(text, starts_word, ends_word) for text in texts])
        case Phrase(parts) | Joined(parts):
            is_spaced, last = isinstance(node, Phrase), len(parts) - 1
            return _rarest(
                need
                for at, part in enumerate(parts)
                for need in needs_of(
                    part, is_spaced if at else starts_word, is_spaced if at < last else ends_word
                )
            )
    return ()


@lru_cache(maxsize=16384)
def _of_text(text: str, starts_word: bool, ends_word: bool) -> Sequence[Need]:
    def is_whole(cue: re.Match[str]) -> bool:
        return (starts_word or cue.start() > 0) and (ends_word or cue.end() < len(text))

    cues = (cue[0] for cue in _CUE.finditer(text) if not _is_word(cue[0]) or is_whole(cue))
    return _rarest(frozenset({cue, *_WRITTEN_AS.get(cue, ())}) for cue in cues)


def _either(options: list[Sequence[Need]]) -> Sequence[Need]:
    """Whichever option matches, the text meets its first need, and so the union of all first needs."""
    if not all(options):
        return ()
    return _rarest(
        frozenset().union(*(needs[min(rank, len(needs) - 1)] for needs in options))
        for rank in range(max(map(len, options)))
    )


def _rarest(needs: Iterable[Need]) -> Sequence[Need]:
    return sorted(dict.fromkeys(needs), key=_commonness)[:_MOST_NEEDS]


@lru_cache(maxsize=16384)
def _commonness(need: Need) -> int:
    """A guess: short words and ASCII punctuation are common, and the higher a character's code the rarer."""
    return 1000 * (_DIGIT in need) + sum(map(_weight, need))


@lru_cache(maxsize=16384)
def _weight(cue: str) -> int:
    return 1 << max(0, 8 - len(cue)) if cue.isascii() else 4 if cue >= "\u3400" else 16


def _is_word(cue: str) -> bool:
    return cue.isascii() and cue.isalnum()
