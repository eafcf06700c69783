"""Real logs, which are not part of the repository. These tests skip when they are absent.

One large log in eight is exported, or all with `PYTEST_WHOLE_CORPUS=1`.
"""

import gzip
import os
from pathlib import Path

import pytest

from claimlint.export.logs import export
from claimlint.readers.logs import open_log

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
STRIDE = 1 if os.environ.get("PYTEST_WHOLE_CORPUS") else 8

pytestmark = pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus is not beside the checkout")


def exports(folder, book, stride):
    paths = sorted(path for path in (CORPUS / folder).rglob("*") if path.is_file())[::stride]
    found = {path: export(log, str(path), book) for path in paths if (log := open_log(str(path)))}
    assert any(one.original.judgements for one in found.values())
    assert {path.name: one.differences for path, one in found.items() if one.differences} == {}
    return found


@pytest.mark.parametrize(("folder", "stride"), [("scenarios", 1), ("samples", STRIDE)])
def test_small_logs_give_the_same_findings(folder, stride, book):
    exports(folder, book, stride)


def test_real_sessions_give_the_same_findings_at_a_twentieth_of_the_size(book):
    found = exports("logs", book, STRIDE)
    before = sum(len(gzip.decompress(path.read_bytes())) for path in found)
    assert sum(len(one.data) for one in found.values()) < before / 20
