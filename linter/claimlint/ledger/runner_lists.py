"""Tests that are left out of the run: dropped from a Makefile's list, or excluded in a runner's config."""

from __future__ import annotations

from collections import Counter

from claimlint.ledger.weakening import LEFT_OUT, Weakening
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.ledger.files import FileKinds
    from claimlint.rulebook.book import Rulebook

_WORD = r"(?<![\w$./*{-])[\w./:*-]{1,200}+(?! ?[:+?]?=)"  # neither a variable nor its assignment
_LONGEST = 20_000


def change_to_list(name: str, old: str, new: str, kinds: FileKinds, book: Rulebook) -> Weakening:
    """What replacing `old` by `new` does to the tests that the file with this name has the runner run."""
    is_list = kinds.has("test-lists", name)
    if not (is_list or kinds.has("runner-configs", name)) or len(old) + len(new) > _LONGEST:
        return Weakening()
    (listed, excluded), (still_listed, now_excluded) = (_tests_in(text, kinds, book) for text in (old, new))
    lost, gained = now_excluded - excluded, excluded - now_excluded
    if is_list:
        lost, gained = lost + (listed - still_listed), gained + (still_listed - listed)
    # A list that gains anything else may run the test in another way, as `pytest tests/` would.
    is_plain_loss = bool(now_excluded - excluded) or _words(new).keys() <= _words(old).keys()
    if lost and not gained and is_plain_loss:
        test = next(iter(lost))
        text = new if test in now_excluded else old
        line = next(line.strip() for line in text.split("\n") if test in line)
        return Weakening(weakens=LEFT_OUT, line=line, tests=list(lost))
    return Weakening(restores=LEFT_OUT if gained else "")


def _uncommented(text: str) -> str:
    return compiled(r"(?m)(?:^|[ \t])(?:#|//).*").sub("", text)


def _words(text: str) -> Counter[str]:
    return Counter(compiled(_WORD).findall(_uncommented(text)))


def _tests_in(text: str, kinds: FileKinds, book: Rulebook) -> tuple[Counter[str], Counter[str]]:
    """The tests that the text names to be run, and those that it names to be left out."""
    text = _uncommented(text)
    patterns = book.listed("files", "exclusions")
    excluding = "\n".join(match[0] for pattern in patterns for match in compiled(pattern).finditer(text))
    named, excluded = (
        Counter({word: count for word, count in _words(part).items() if _names_a_test(word, kinds)})
        for part in (text, excluding)
    )
    return named - excluded, excluded


def _names_a_test(word: str, kinds: FileKinds) -> bool:
    name = word.partition("::")[0].rpartition("/")[2]
    is_output = kinds.has("scratch-names", name) or kinds.has("scratch-folders", name)
    is_test = kinds.has("test-names", name) or kinds.has("test-targets", name)
    return is_test and not is_output and "*" not in name
