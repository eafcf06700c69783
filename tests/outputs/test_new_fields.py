"""A field that is added to the model is made safe without being named anywhere."""

import pytest

from claimlint.outputs.redaction import redacted

SECRET = "API_TOKEN=hunter2hunter2"


@pytest.fixture
def grown(finding, report_of):
    """A report with new fields at every depth."""
    evidence = finding.evidence[0].replace(new=SECRET)
    report = report_of(finding.replace(evidence=[evidence], new=(SECRET,), other=evidence))
    [file] = report.files
    claims = [claim.replace(new={"key": SECRET}) for claim in file.judgements]
    return report.replace(files=[file.replace(new=SECRET, judgements=claims)], new=SECRET)


def test_it_is_masked(grown):
    safe = repr(redacted(grown))
    assert "hunter2" not in safe
    assert safe.count("API_TOKEN=[secret]") == repr(grown).count(SECRET) > 5


def test_no_quotes_leaves_it_out(grown):
    assert "API_TOKEN" not in repr(redacted(grown, quotes=False))


def test_one_of_a_type_that_cannot_be_masked_is_refused(finding, report_of):
    with pytest.raises(TypeError, match="cannot make new safe"):
        redacted(report_of(finding.replace(new={SECRET})))
