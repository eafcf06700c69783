"""The results that a project's own test scripts print, such as `Results: 8 passed, 1 failed`."""

from __future__ import annotations

from itertools import pairwise, starmap

from claimlint.ledger.hits import find_hits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from claimlint.ledger.hits import Hit
    from claimlint.ledger.runs.catalog import Catalog

_NEAR = 100
_BLOCK = 300  # the lines of one result lie within this many characters


def script_results(text: str, taken: Sequence[int], catalog: Catalog, of_tests: bool) -> list[Hit]:
    """The last result of each test script in the text. `taken` holds the places of known runners' lines.

    Outside a task that is named for tests, a result counts only if the text is known to be `of_tests`,
    or if it speaks of tests itself. A link checker prints "12 passed, 0 failed" too.
    """
    hits = find_hits(text, catalog.general["test-results"], catalog)
    results: list[Hit] = []
    for section, task in _sections(text, catalog) if hits else ():
        block = _last_block([hit for hit in hits if hit.at in section])
        if not block or any(at in section for at in taken):
            continue
        entry, is_part = catalog.task(task)
        nearby = text[max(block[0].at - _NEAR, section.start) : min(block[-1].at + _NEAR, section.stop)]
        is_general = not task or (entry.get("opaque") and not is_part)
        is_likely = (of_tests and is_general) or "test" in nearby.lower()
        if "tests" in entry["kinds"] if "kinds" in entry else is_likely:
            results += block
    return results


def _sections(text: str, catalog: Catalog) -> Iterator[tuple[range, str]]:
    """The text, cut at the heading of each task, with that task's name."""
    headings = find_hits(text, catalog.general["headings"], catalog)
    edges = [0, *(hit.at for hit in headings), len(text)]
    tasks = ["", *(hit.groups["task"] for hit in headings)]
    return zip(starmap(range, pairwise(edges)), tasks, strict=True)


def _last_block(hits: Sequence[Hit]) -> list[Hit]:
    """The last result, which may take several lines: `Passed: 8`, `Failed: 0`, `All tests passed`."""
    block: list[Hit] = []
    counted: set[str] = set()
    for hit in reversed(hits):
        if block and block[0].at - hit.at > _BLOCK:
            break
        if counted.isdisjoint(hit.counts) and all(hit.rule is not other.rule for other in block):
            block.insert(0, hit)
            counted.update(hit.counts)
    return block
