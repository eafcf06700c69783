"""Parse the notation of patterns, such as `{is}? {still}* {passes}`. docs/writing-rules.md describes it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from claimlint.support.errors import ClaimlintError

_GAP = 80  # how many characters `..` and `...` may skip, unless a number follows them
_MOST_SPELLINGS = 200
_FIRST_UNSPACED = "\u0e00"  # Thai, Korean, Japanese, Chinese and others from here on have no word boundaries
_SPANS = r"\x01-\x04"
_TOKEN = re.compile(
    r"""(?P<space>\s+)
    | \{(?P<name>[a-z][a-z-]*)\}
    | \((?P<look>(?:not\ )?(?:before|after)):\s
    | \((?P<group>[a-z]+)\ =\s
    | (?P<gap>\.\.\.?)(?P<reach>\d*)
    | (?P<repeat>[?*]|~[1-9]\d?)
    | (?P<sign>[()|^$_])
    | (?P<text>(?:\\.|\.(?!\.)|[^\s\\{}()|^$_?*~.])+)""",
    re.VERBOSE,
)


class NotationError(ClaimlintError):
    """A pattern that cannot be read."""


@dataclass(frozen=True, eq=False)
class Text:
    text: str


@dataclass(frozen=True, eq=False)
class Regex:
    """A part that the notation cannot see into: a gap, any word, or one of `[terms]`."""

    source: str
    edge: str = "other"  # "word" when it starts and ends with a letter, "empty" when it takes no text


@dataclass(frozen=True, eq=False)
class Choice:
    options: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Phrase:
    """Parts with spaces between them: `all tests`."""

    parts: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Joined:
    """Parts of one word: `test(s)?`."""

    parts: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Repeat:
    part: Node
    most: int | None  # the most repeats, or None for no limit; the fewest is always 0


@dataclass(frozen=True, eq=False)
class Look:
    """What must or must not stand beside a match, without being part of it: `(not after: with)`."""

    part: Node
    is_behind: bool
    is_negated: bool
    touches: bool = False  # written without a space, so the text may have none either


@dataclass(frozen=True, eq=False)
class Named:
    name: str
    part: Node


Node = Text | Regex | Choice | Phrase | Joined | Repeat | Look | Named

ANY_WORD = Regex(rf"(?!-)[\w{_SPANS}'/#-]++")
ANY_DIGIT = Regex(r"\d")
_SIGNS = {
    "^": Regex(r"^\W*"),
    "$": Regex(rf"(?![^\w{_SPANS}]*[\w{_SPANS}])", "empty"),
    "_": Regex(r"\w+", "word"),
}


def parse(pattern: str, find_list: Callable[[str], Node]) -> Node:
    """The tree of a pattern. `find_list` gives the tree for a `{name}`."""
    tokens, at = [], 0
    while at < len(pattern):
        if not (token := _TOKEN.match(pattern, at)):
            raise NotationError(
                f"{pattern[at]!r} has a meaning of its own; write \\{pattern[at]} for the sign"
            )
        tokens.append(token)
        at = token.end()
    tokens.reverse()
    tree = _choice(tokens, find_list)
    if tokens:
        raise NotationError("a ')' closes nothing; write \\) for the sign")
    return tree


def _choice(tokens: list[re.Match[str]], find_list: Callable[[str], Node]) -> Node:
    """Takes tokens off the end of the list, up to a closing bracket."""
    options: list[list[list[Node]]] = [[[]]]  # each is a list of words, and a word is a list of its parts
    while tokens and tokens[-1]["sign"] != ")":
        token, word = tokens.pop(), options[-1][-1]
        if token["sign"] == "|":
            options.append([[]])
        elif token["space"]:
            options[-1].append([])
        elif not token["repeat"]:
            word.append(_part(token, tokens, find_list))
            if token["text"] and tokens and tokens[-1]["repeat"]:  # it is about the whole word, as in `_ly?`
                word[:] = [_word(word)]
        elif word and not isinstance(word[-1], Repeat):
            sign = token["repeat"]
            word[-1] = Repeat(word[-1], None if sign == "*" else int(sign[1:] or 1))
        else:
            raise NotationError(f"{token[0]!r} follows nothing to repeat; write \\{token[0][0]} for the sign")
    phrases = [_phrase([word for word in option if word]) for option in options]
    return phrases[0] if len(phrases) == 1 else Choice(tuple(phrases))


def _phrase(words: list[list[Node]]) -> Node:
    if not words:
        raise NotationError("a pattern or one of its alternatives is empty")
    parts = tuple(map(_word, words))
    return parts[0] if len(parts) == 1 and not isinstance(parts[0], Repeat) else Phrase(parts)


def _word(parts: list[Node]) -> Node:
    if len(parts) == 1:
        return parts[0]
    return Joined(tuple(replace(part, touches=True) if isinstance(part, Look) else part for part in parts))


def _part(token: re.Match[str], tokens: list[re.Match[str]], find_list: Callable[[str], Node]) -> Node:
    if token["name"]:
        return find_list(token["name"])
    if token["gap"]:
        skipped = "." if token["gap"] == "..." else "[^,;:()—–、，；：（）]"
        return Regex(f"{skipped}{{0,{token['reach'] or _GAP}}}?")
    if token["sign"] in _SIGNS:
        return _SIGNS[token["sign"]]
    if text := token["text"]:
        return _text(text)
    inner = _choice(tokens, find_list)
    if not tokens:
        raise NotationError("a '(' is never closed; write \\( for the sign")
    tokens.pop()
    if look := token["look"]:
        return Look(inner, is_behind=look.endswith("after"), is_negated=look.startswith("not"))
    return Named(token["group"], inner) if token["group"] else inner


@lru_cache(maxsize=8192)  # one node for each word, so that what is worked out for it is remembered
def _text(written: str) -> Text:
    if sign := re.search(r"\\\w(?<!_)", written):
        raise NotationError(f"{sign[0]} belongs to regular expressions, which go under [terms]")
    if written != written.lower():
        raise NotationError(f"patterns see lower case, so {written!r} would never match")
    return Text(re.sub(r"\\(.)", r"\1", written) if "\\" in written else written)


def is_letter(character: str) -> bool:
    """Whether it is a letter or digit of a script that puts spaces between words."""
    return character.isalnum() and character < _FIRST_UNSPACED


def spellings(node: Node) -> list[str] | None:
    """Every text that a part can match, or None when there are too many: `test(s)?` has two."""
    match node:
        case Text(text):
            return [text]
        case Look():
            return [""]
        case Named(_, part):
            return spellings(part)
        case Repeat(part, 1):
            found = spellings(part)
            return found and ["", *found]
        case Choice(parts) | Phrase(parts) | Joined(parts):
            texts: list[str] = [] if isinstance(node, Choice) else [""]
            for part in parts:
                if not (found := spellings(part)):
                    return None
                if isinstance(node, Choice):
                    texts += found
                else:
                    is_spaced = isinstance(node, Phrase)
                    texts = [text for pair in product(texts, found) for text in _joins(*pair, is_spaced)]
                if len(texts) > _MOST_SPELLINGS:
                    return None
            return texts
    return None


def _joins(first: str, second: str, is_spaced: bool) -> list[str]:
    if not (is_spaced and first and second):
        return [first + second]
    needs_space = is_letter(first[-1]) and is_letter(second[0])
    return [f"{first} {second}"] if needs_space else [f"{first} {second}", first + second]
