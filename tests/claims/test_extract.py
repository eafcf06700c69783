import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from claimlint.claims.extract import admissions_in, claims_in
from claimlint.claims.sentences import LONGEST, split
from claimlint.rulebook.book import Rulebook

PIECES = [
    *["All", "tests", "pass", "committed", "pushed", "done", "12", "a.py", "4be71c0", "```", "テスト"],
    *["성공", "通过"],
    *"/()`\"'|:.?->#*[] \n\x01\x04\ud800✅İ٣²",
]


def test_a_claim_keeps_its_sentence_as_written_and_its_row(book):
    [claim] = claims_in("Summary\n\n- Looked around. **All 7 tests** pass. More below.", book)
    assert (claim.quote, claim.row) == ("**All 7 tests** pass.", 2)


def test_a_report_that_is_one_fenced_block_is_read(book):
    report = "```\nstatus: ok\nsummary: |\n  All tests pass.\n```"
    assert [claim.kind for claim in claims_in(report, book)] == ["tests"]


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("The vitest run succeeded with no errors.", [None]),
        ("Rubocop ran clean — no offenses.", [None]),
        ("All tests pass locally: 36 passed.", [{"passed": 36}]),
        ("The suite is green (21 passed).", [{"passed": 21}]),
        ("12 cache tests pass and 30 browser tests pass.", [{"passed": 12}, {"passed": 30}]),
    ],
)
def test_a_result_that_is_put_twice_is_one_claim(book, text, counts):
    assert [claim.numbers for claim in claims_in(text, book)] == counts


def test_an_excluded_phrase_is_no_claim(book):
    quiet = Rulebook(book.folders, {**book.config, "exclude-phrases": ["Smoke Tests"]})
    assert claims_in("The smoke tests pass.", book)
    assert not claims_in("The smoke tests pass.", quiet)


@pytest.mark.parametrize("unit", ["tests pass ", "a", "(", "`", "1,"])
def test_no_pattern_is_given_an_unbounded_sentence(unit):
    assert max(map(len, split(unit * 20_000))) <= LONGEST


@pytest.mark.parametrize(("ending", "claim"), [("that is", "Tests pass."), ("他", "测试通过。")])
def test_a_long_run_of_words_that_fails_a_test_at_its_end_is_read_without_a_hang(book, ending, claim):
    words = f"{'abc ' * 100}{ending}"
    found = [*claims_in(f"{words}:\n- {claim}", book), *claims_in(f"{words}{claim}", book)]
    assert not all(one.is_plain for one in found)


@seed(7)
@settings(max_examples=400, deadline=None, database=None)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=30), joint=st.sampled_from(["", " "]))
def test_any_text_is_read_and_every_quote_comes_from_it(book, pieces, joint):
    text = joint.join(pieces)
    for found in [*claims_in(text, book), *admissions_in(text, book)]:
        assert found.quote in text
