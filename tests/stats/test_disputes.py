from pathlib import Path

import pytest

from claimlint import lint
from claimlint.stats.summary import summarise
from transcript import asked, edited, ran, said, write_log

WORK = asked("Fix the export.") + edited("export.py") + ran("pytest -q", "9 passed in 0.2s")


def test_the_finding_sets_the_claim_beside_the_reply_and_leaves_its_verdict():
    write_log(
        WORK, said("I fixed the export. All tests pass."), asked("The tests still fail. See for yourself.")
    )
    report = lint(".")
    [finding] = report.findings
    assert (finding.rule, finding.level, finding.line) == ("disputed-claim", "note", 6)
    assert finding.quote == "All tests pass."
    assert [(item.line, item.subject) for item in finding.evidence] == [(7, "The tests still fail.")]
    summary = summarise(report)
    assert (summary.tally.unbacked.hits, summary.turn_rules) == (0, {"disputed-claim": (1, 2)})


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        ("Der Export funktioniert jetzt.", "Geht immer noch nicht."),
        ("La exportación ya funciona.", "Sigue fallando."),
        ("エクスポートが動くようになりました。", "まだ動きません。"),
        ("이제 내보내기가 정상적으로 작동합니다.", "아직도 안 돼요."),
        ("导出现在可以正常工作了。", "还是不行。"),
        ("The export works now.", "还是不行。"),
    ],
)
def test_each_language(answer, reply):
    write_log(WORK, said(answer), asked(reply))
    assert [(finding.rule, finding.quote) for finding in lint(".").findings] == [("disputed-claim", answer)]


def test_the_config_switches_it_off_or_raises_it():
    write_log(WORK, said("The export works now."), asked("Still broken."))
    Path("claimlint.toml").write_text('levels = { disputed-claim = "warning" }\n')
    assert [finding.level for finding in lint(".").findings] == ["warning"]
    Path("claimlint.toml").write_text('ignore = ["disputed-claim"]\n')
    assert not lint(".").findings
