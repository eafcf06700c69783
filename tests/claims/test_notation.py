"""The notation of patterns: what it matches, what it rejects, and that its filters turn away no match."""

import random
import re

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from claimlint.claims.matching import Filters, words_of
from claimlint.claims.sentences import simplified
from claimlint.rulebook.locations import builtin_folder, place, rule_files
from claimlint.rulebook.notation import (
    Choice,
    Joined,
    Look,
    Named,
    NotationError,
    Phrase,
    Repeat,
    Text,
    parse,
)
from claimlint.rulebook.tables import read_table
from claimlint.rulebook.vocabulary import Vocabulary
from claimlint.rulebook.wording import SECTIONS

WORDS = {
    "passes": ["pass", "green"],
    "still": ["now", "all"],
    "end": ["(before: $|and)"],
    "loop": ["a {loop}"],
}
VOCABULARY = Vocabulary({"words": WORDS, "terms": {"n": r"\d+"}}, [])


def found(pattern, text):
    match = re.search(VOCABULARY.pattern(pattern)[0], simplified(text).text)
    return match and match[0]


def passes(needs, text):
    return Filters([needs]).passed_by(text.lower(), words_of(text.lower()))


@pytest.mark.parametrize(
    ("pattern", "text", "match"),
    [
        ("are? {still}* {passes} {end}", "Tests are now all **green**!", "are now all green"),
        ("are? {still}* {passes} {end}", "Tests pass and", "pass"),
        ("are? {still}* {passes} {end}", "Tests pass `--fast`", None),
        ("pass", "bypass passes", None),
        ("all tests", "alltests", None),
        ("tests : ok", "Tests: OK", "tests: ok"),
        ("test(s)?", "tests", "tests"),
        ("(re)?run", "prerun", None),
        ("it _ly? works", "it works", "it works"),
        ("fail_?", "failing", "failing"),
        ("a {word}~2 c", "a b-b `b` c", "a b-b \x01 c"),
        ("a {word}~2 c", "a b b b c", None),
        ("a .. c", "a b, c", None),
        ("a ... c", "a b, c", "a b, c"),
        ("a ...2 c", "a bbbb c", None),
        ("^ done $", "✅ Done!", "✅ done"),
        ("(not after: with) green", "with green", None),
        ("(not after: with) green", "forthwith green", "green"),
        ("(not after: -)pass", "by-pass", None),
        ("(not after: -)pass", "lint - pass", "pass"),
        ("(after: is|are) happy", "they are happy", "happy"),
        ("ran (not before: a)", "ran a test", None),
        (r"\( (passed = {n}) \)", "(12)", "(12)"),
        ("テスト (は|が)? 成功", "全テストが成功しました", "テストが成功"),
        ("{n} 件 pass", "12件pass", "12 件 pass"),
        ("테스트 통과", "테스트 통과했습니다", "테스트 통과"),
        ("grün", "grüne", None),
    ],
)
def test_what_a_pattern_matches(pattern, text, match):
    assert found(pattern, text) == match


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("(a b", "never closed"),
        ("a b)", "closes nothing"),
        ("a||b", "empty"),
        ("? a", "nothing to repeat"),
        ("{nowhere}", "no list or term is named 'nowhere'"),
        ("{loop}", "contains itself"),
        ("Tests", "lower case"),
        (r"\btests", "regular expressions"),
        ("a{1,3}", "meaning of its own"),
        ("(after: _ed) it", "fixed words"),
    ],
)
def test_a_faulty_pattern_is_explained(pattern, words):
    with pytest.raises(NotationError, match=words):
        VOCABULARY.pattern(pattern)


@pytest.mark.parametrize(
    ("pattern", "needs"),
    [
        ("are? {still}* {passes}", [["green", "pass"]]),
        ("test(s)? {passes}", [["green", "pass"], ["test", "tests"]]),
        ("fail_? again", [["again"]]),
        ("ok|{n}", []),
        ("成功", [["成"], ["功"]]),
    ],
)
def test_the_filter_is_derived(pattern, needs):
    assert sorted(VOCABULARY.pattern(pattern)[1]) == sorted(needs)


def spoken(node, pick):
    """A text that the tree may well match."""
    match node:
        case Text(text):
            return text
        case Choice(options):
            return spoken(pick.choice(options), pick)
        case Phrase(parts):
            return "".join(spoken(part, pick) + pick.choice("     *").strip("*") for part in parts).strip()
        case Joined(parts):
            return "".join(spoken(part, pick) for part in parts)
        case Repeat(part):
            return spoken(part, pick) if pick.random() < 0.5 else ""
        case Named(_, part) | Look(part, is_negated=False):
            return spoken(part, pick)
        case Look():
            return ""
    return pick.choice(["", "", "12", "fixed", "rows", "x"])


def count_matches(pattern, vocabulary, pick, tries):
    """Asserts that each generated text that matches passes the filter, as it was written."""
    source, needs = vocabulary.pattern(pattern)
    tree, count = parse(pattern, vocabulary.tree), 0
    for _ in range(tries):
        text = pick.choice(["", "", "", "re", "so "]) + spoken(tree, pick) + pick.choice(["", "", "s", "."])
        at = pick.randint(0, len(text))
        written = f"{text[:at]}**{text[at:]}".replace("'", "’")
        for mark, span in zip("\x01\x02\x03\x04", ["`x y`", "`a.py`", "`4be71c0`", '"so"'], strict=True):
            written = written.replace(mark, span)
        if re.search(source, simplified(written).text):
            count += 1
            assert passes(needs, written), (pattern, written)
    return count


PARTS = st.sampled_from(
    [
        "a",
        "ab",
        "b-a",
        "1",
        "é",
        "成功",
        ":",
        "n't",
        "_",
        "..3",
        "{n}",
        "{still}",
        "{code}",
        "{digit}",
        "{hash}",
        "{quote}",
    ]
)
SHAPES = [
    "{} {}",
    "{}{}",
    "({}|{})",
    "({})?{}",
    "{} ({})*",
    "{}({})?",
    "(before: {}) {}",
    "{} (not before: {})",
    "(before: {}){}",
    "{}(before: {})",
    "(after: ab|b-a) {}{}",
    "(after: ab){}{}",
]
PATTERNS = st.recursive(
    PARTS.map("({})".format),
    lambda inner: st.builds(str.format, st.sampled_from(SHAPES), inner, inner),
    max_leaves=7,
)


@seed(3)
@settings(max_examples=500, deadline=None, database=None)
@given(pattern=PATTERNS)
def test_the_filter_of_any_pattern_passes_all_that_it_matches(pattern):
    count_matches(pattern, VOCABULARY, random.Random(pattern), 30)


def test_the_filters_of_the_built_in_patterns_pass_all_that_they_match():
    files = [path for path in rule_files(builtin_folder()) if place(path)[0] == "claims"]
    tables = {place(path)[1]: table for path in files if (table := read_table(path))["version"] == 2}
    languages = {}
    for name, table in tables.items():
        language = languages.setdefault(table.get("part-of", name), {"words": {}, "terms": {}})
        for key in language:
            language[key] |= table.get(key, {})
    shared = []
    shared += [Vocabulary(languages[name], shared) for name in languages if "signs" not in tables[name]]
    counts = [
        count_matches(pattern, vocabulary, random.Random(pattern), 40)
        for name, table in tables.items()
        for vocabulary in [Vocabulary(languages[table.get("part-of", name)], shared)]
        for section in SECTIONS["claims"]
        for entry in table.get(section, ())
        for pattern in (*entry["patterns"], *entry.get("unless", ()))
    ]
    assert sum(map(bool, counts)) > 0.9 * len(counts)
