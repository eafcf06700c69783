"""The quick searches find what the plain ones would."""

import re

from hypothesis import given
from hypothesis import strategies as st

from claimlint.ledger.references import references_in
from claimlint.ledger.runs.catalog import Catalog

PIECES = ["abc1234", "0f" * 17, "9", "g", "_", " ", "\n", "#", "/pull/", "é", "→", "\ud800", "-"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_references_are_whole_words(text):
    plain = re.findall(r"(?a)\b(?:[0-9a-f]{7,40}\b|(?:(?<=#)|(?<=/pull/))\d{1,6}\b)", text)
    assert sorted(references_in(text)) == sorted(reference[:7] for reference in plain)


def test_every_summary_keyword_suggests_its_verifier(book):
    catalog = book.built(Catalog)
    for verifier in catalog.verifiers.values():
        for rule in verifier.get("summaries", ()):
            for keyword in [rule["has"]] if isinstance(rule["has"], str) else rule["has"]:
                assert verifier in catalog.suggested_by(f"one\n{keyword}s")
