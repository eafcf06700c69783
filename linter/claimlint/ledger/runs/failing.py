"""The names of the tests and files that failed, from a tool's lines."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.ledger.hits import Hit

MOST_NAMES = 50


def failing_names(hits: Sequence[Hit]) -> list[str]:
    """Each as `where::test`, or as a file, a package or a test alone when the output gives only that.

    A line with only a place heads the tests after it, as Jest's `FAIL a.test.js` does. With `follows-tests`
    it closes those before it, as Go's `FAIL shop/cart` does.
    """
    found: list[list[str]] = []  # pairs of place and test
    heading, placed, numbers = "", 0, set()
    for hit in hits:
        where, test = hit.groups.get("where", ""), hit.groups.get("failing", "")
        if test and hit.groups.get("nth", hit.at) not in numbers:
            numbers.add(hit.groups.get("nth", hit.at))  # Mocha numbers each failure twice
            found.append([where or heading, test])
        elif where and not test:
            if hit.rule.get("follows-tests"):
                for pair in found[placed:]:
                    pair[0] = pair[0] or where
                placed = len(found)
            else:
                heading = where
            if hit.outcome != "note":
                found.append([where, ""])
    # A place or a test that also stands in a full name is not listed again.
    with_tests = {where for where, test in found if test}
    with_place = {test.rpartition("::")[2] for where, test in found if where or "::" in test}
    names = (
        "::".join(filter(None, (where, test)))
        for where, test in found
        if (where and test) or (where not in with_tests if where else test not in with_place)
    )
    return list(dict.fromkeys(names))[:MOST_NAMES]


def without_retries(hits: Sequence[Hit]) -> Sequence[Hit]:
    """The hits, less those about tests that failed and then passed on a retry.

    A `retried` line names such a test, or heads a list of them.
    """
    retried, in_list = set(), False
    for hit in hits:
        if "failing" not in hit.groups:
            in_list = hit.rule.get("retried", False)
        elif in_list or hit.rule.get("retried"):
            retried.add(_test_of(hit))
    return [hit for hit in hits if _test_of(hit) not in retried] if retried else hits


def _test_of(hit: Hit) -> tuple[str, str]:
    return hit.groups.get("where", ""), hit.groups.get("failing", "")
