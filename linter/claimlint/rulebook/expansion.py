"""Turn a parsed pattern into a regular expression.

A word in a pattern matches a whole word. A space matches a space, or nothing beside punctuation and in
scripts without spaces. So `tests : ok` matches "tests: ok", and `テスト 成功` matches "テスト成功".
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from claimlint.rulebook.notation import (
    Choice,
    Joined,
    Look,
    Named,
    Node,
    NotationError,
    Phrase,
    Regex,
    Repeat,
    Text,
    is_letter,
    spellings,
)

_START, _END = 0, -1
_WORD, _EMPTY = frozenset({"word"}), frozenset({"empty"})
_BOUNDARY = r"\b"
_NOT_INSIDE_A_WORD = "(?!(?<=[a-z0-9])[a-z0-9])"
_ESCAPES = str.maketrans({sign: f"\\{sign}" for sign in "\\.^$*+?{}[]|()"})
# Word lists recur in many patterns, so each is worked out once.
_remembered = lru_cache(maxsize=16384)


@_remembered
def regex_of(node: Node, starts_word: bool = True, ends_word: bool = True) -> str:
    """The two flags say at which ends the part must not run on into another word."""
    if starts_word and _edges(node, _START) == _WORD:
        return _BOUNDARY + regex_of(node, False, ends_word)
    if ends_word and _edges(node, _END) == _WORD:
        return regex_of(node, starts_word, False) + _BOUNDARY
    match node:
        case Text(text):
            return text.translate(_ESCAPES)
        case Regex(source):
            return source
        case Choice(options):
            return _choice(options, starts_word, ends_word)
        case Named(name, part):
            return f"(?P<{name}>{regex_of(part, starts_word, ends_word)})"
        case Repeat(part):
            return _repeated(regex_of(part, False, False), node)
        case Joined(parts):
            start = _NOT_INSIDE_A_WORD if starts_word and "word" in _edges(node, _START) else ""
            end = _NOT_INSIDE_A_WORD if ends_word and "word" in _edges(node, _END) else ""
            return start + "".join(regex_of(part, False, False) for part in parts) + end
        case Phrase(parts):
            return _phrase(parts, starts_word, ends_word)
        case Look():
            return _behind(node) if node.is_behind else _ahead(node)


def _choice(options: tuple[Node, ...], starts_word: bool, ends_word: bool) -> str:
    """Options that are words and follow each other share one pair of boundaries, which compiles faster."""
    sources = []
    for is_word, group in groupby(_flattened(options), _is_word):
        if is_word and (starts_word or ends_word):
            sources.append(regex_of(Choice(tuple(group)), starts_word, ends_word))
        else:
            sources += [regex_of(option, starts_word, ends_word) for option in group]
    return f"(?:{'|'.join(sources)})" if len(sources) > 1 else sources[0]


def _flattened(options: tuple[Node, ...]) -> Iterator[Node]:
    for option in options:
        yield from _flattened(option.options) if isinstance(option, Choice) else [option]


def _is_word(node: Node) -> bool:
    return _edges(node, _START) == _WORD == _edges(node, _END)


def _phrase(parts: tuple[Node, ...], starts_word: bool, ends_word: bool) -> str:
    """An optional part carries its own space, so that a match does not start or end with one."""
    first = next((at for at, part in enumerate(parts) if "empty" not in _edges(part, _START)), -1)
    source = ""
    for at, part in enumerate(parts):
        inner = part.part if isinstance(part, Repeat) else part
        is_repeated = inner is not part
        piece = regex_of(
            inner, starts_word or at > 0 or is_repeated, ends_word or at < len(parts) - 1 or is_repeated
        )
        if at != first and _edges(inner, _START) != _EMPTY:
            # If each round of a repeat could give its space back, a failing match would try every way to.
            space = " ?+" if isinstance(part, Repeat) and part.most != 1 else " ?"
            piece = f"{piece} ?" if at < first else space + piece
        if isinstance(part, Repeat):
            piece = _repeated(piece, part)
        elif at > first >= 0 and _edges(parts[at - 1], _END) == _WORD == _edges(part, _START):
            # Between two words a plain space says the same, and is quicker to compile.
            source, piece = source.removesuffix(_BOUNDARY), " " + piece.removeprefix(f" ?{_BOUNDARY}")
        source += piece
    return source


def _repeated(source: str, repeat: Repeat) -> str:
    times = {None: "*", 1: "?"}.get(repeat.most, f"{{0,{repeat.most}}}")
    return source + times if len(source) == 1 else f"(?:{source}){times}"


def _ahead(look: Look) -> str:
    space = "" if look.touches else " ?"
    return f"(?{'!' if look.is_negated else '='}{space}{regex_of(look.part, not look.touches)})"


def _behind(look: Look) -> str:
    """`re` looks behind only by a fixed width, so the texts are grouped by their length."""
    texts = spellings(look.part)
    if not texts:
        raise NotationError("(after: ...) takes only a short list of fixed words")
    by_length: dict[int, list[str]] = {}
    for text in texts:
        source = regex_of(Text(text), True, False) if text else ""
        for space in ("",) if look.touches else ("", " "):
            by_length.setdefault(len(text + space), []).append(source + space)
    looks = [f"(?<{'!' if look.is_negated else '='}{'|'.join(sources)})" for sources in by_length.values()]
    return "".join(looks) if look.is_negated else f"(?:{'|'.join(looks)})"


@_remembered
def _edges(node: Node, side: int) -> frozenset[str]:
    """What a match of the part can have at one end: a "word", something "other", or nothing if "empty"."""
    match node:
        case Text(text):
            return frozenset({"word" if is_letter(text[side]) else "other"})
        case Regex(_, edge):
            return frozenset({edge})
        case Look():
            return _EMPTY
        case Named(_, part):
            return _edges(part, side)
        case Repeat(part):
            return _edges(part, side) | _EMPTY
        case Choice(options):
            return frozenset().union(*(_edges(option, side) for option in options))
        case Phrase(parts) | Joined(parts):
            found = _EMPTY
            for part in parts if side == _START else parts[::-1]:
                if "empty" in found:
                    found = found - _EMPTY | _edges(part, side)
            return found
