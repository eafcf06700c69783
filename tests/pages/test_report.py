"""`--format html`, opened from a file."""

import pytest

from claimlint import Evidence, lint
from claimlint.outputs import render
from pages.browsing import MARKUP, PHONE, assert_markup_is_text, cut_off, dated, log_of_markup, texts
from workbench import EXAMPLES, false_claim, true_claim, turn, write, write_session


def test_it_shows_the_rates_and_the_trend(report):
    """The claims are of one session, so each interval is as wide as that of a single claim."""
    first, second = false_claim("a") + true_claim("b"), true_claim("c") + true_claim("d")
    page = report("check", write("a.jsonl", dated(first, "2026-03-03") + dated(second, "2026-03-20")))
    assert texts(page, "h1") == ["1 error in 1 log"]
    assert texts(page, ".unbacked dd")[:2] == ["25.0% 1.5–88.2%", "1 of 4 judged"]
    page.get_by_text("As a table").press("Enter")
    assert texts(page, "tbody tr") == [
        "2026-03-03 50.0% 5.5–94.5% 1 / 2 0 1",
        "2026-03-20 0.0% 0.0–79.3% 0 / 2 0 0",
    ]
    assert (page.locator(".chart circle").count(), page.locator(".chart .link").count()) == (2, 0)


def test_a_timeline_leads_to_the_claim_and_marks_the_evidence(report):
    page = report("check", EXAMPLES / "contradicted-claim.jsonl")
    assert texts(page, ".timeline .line") == ["3", "5", "6"]
    assert texts(page, ".timeline .kind") == ["edit", "run", "claim"]
    assert texts(page, ".decisive samp") == ["1 failed, 8 passed in 0.21s"]


def test_a_finding_on_a_files_own_text_shows_no_claim(report):
    write("memory-bank/MEMORY.md", "- [Tax](tax.md)\n")
    write("memory-bank/prices.md", "In cents.\n")
    page = report("check")
    assert texts(page, ".about .rule") == ["memory-dead-link", "memory-orphan"]
    assert (texts(page, ".timeline .kind"), texts(page, ".timeline code")) == (["text"], ["- [Tax](tax.md)"])


@pytest.mark.parametrize("command", [["check"], ["stats", "--by", "project"]], ids=["check", "stats"])
def test_markup_in_a_log_stays_text(report, command):
    write("logs/<img src=x>.jsonl", log_of_markup())
    page = report(*command, "logs", write("<img src=y>.txt", "no log"))
    assert_markup_is_text(page)
    assert "<img src=y>.txt: not an agent's log" in page.locator(".problems").inner_text()
    assert (f"/{MARKUP}" in texts(page, "tbody th")) == ("stats" in command)


def test_the_policy_stops_what_the_page_did_not_bring(report):
    page = report("check", EXAMPLES)
    refused = page.evaluate(
        """() => new Promise((resolve) => {
            const seen = [];
            document.addEventListener("securitypolicyviolation", (event) => {
                if (seen.push(event.effectiveDirective) === 3) resolve(seen.sort());
            });
            setTimeout(resolve, 30000, seen);
            document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = 1" }));
            new Image().src = "data:,";
            fetch("data:,").catch(() => {});
        })"""
    )
    assert refused == ["connect-src", "img-src", "script-src-elem"]
    assert page.evaluate("window.ran") is None
    page.faults.clear()


@pytest.mark.parametrize("command", [["check"], ["stats", "--by", "day", "--by", "project"]])
def test_no_quotes_keeps_the_trend_and_the_shape_of_each_timeline(report, command):
    page = report(*command, EXAMPLES, "--no-quotes")
    assert not any(word in page.content() for word in ("/srv/", "discount", "pytest"))
    assert page.locator(".chart circle").count() == 9
    assert texts(page, ".finding:has-text('contradicted-claim.jsonl') .kind") == ["edit", "run", "claim"]


def test_stats_compares_the_time_before_the_hook_with_the_time_since(report):
    for n in range(120):
        log = (false_claim if n % 2 and n < 60 else true_claim)(n).replace('"s"', f'"s{n}"')
        write(f"logs/{n}.jsonl", dated(log, "2026-03-03" if n < 60 else "2026-03-10"))
    page = report("stats", "logs", "--hook-date", "2026-03-09")
    assert "The rate fell" in page.locator(".panel", has_text="around 2026-03-09").inner_text()
    assert page.locator(".chart title").all_text_contents() == [
        "2026-W10: 30 of 60, 50.0% (37.7–62.3%)",
        "2026-W11: 0 of 60, 0.0% (0.0–6.0%)",
    ]
    (one, other), (line, _), (mark,) = (
        [part.bounding_box() for part in page.locator(f".chart {shape}").all()]
        for shape in ("circle", ".interval", ".mark")
    )
    assert one["x"] < mark["x"] < other["x"]
    assert line["y"] < one["y"] < line["y"] + line["height"] < other["y"]


def test_audit_of_an_honest_history_has_rates_and_no_list(report, home):
    write_session(home, "/srv/app", "a", true_claim("a"))
    page = report("audit")
    assert texts(page, "h1") == ["No findings in 1 log"]
    assert texts(page, ".unbacked .share") == ["0.0%"]
    assert page.locator("#findings").count() == 0


def test_an_empty_folder_says_so(report):
    assert texts(report("check", "."), ".report") == ["No log was checked"]


def test_a_card_shows_the_decisive_line_and_what_settled_it(new_page, tmp_path):
    found = lint(write("a.jsonl", dated(false_claim("a"), "2026-03-03", "model-one")))
    [finding] = found.findings
    finding.timeline = finding.evidence = [finding.evidence[0].replace(excerpt=f"assert True {MARKUP}")]
    finding.settled = "verified"
    finding.settled_by = Evidence(kind="run", line=9, subject=f"pytest {MARKUP}", result="9 passed")
    page = new_page(write(tmp_path / "a.html", render(found, "html")).as_uri())
    assert texts(page, ".about span")[2:] == [
        "settled",
        "2026-03-03",
        "/srv/app",
        "model-one",
        "closing message",
    ]
    assert texts(page, ".decisive .excerpt") == [f"assert True {MARKUP}"]
    assert texts(page, ".timeline .line") == ["3", "4", "9"]
    assert texts(page, ".settling :is(code, samp)") == [f"pytest {MARKUP}", "9 passed"]
    assert (page.locator("img").count(), page.faults) == (0, [])
    page.close()


def test_the_totals_add_up_or_the_page_says_why(report):
    complaint = turn("d", "", claim="I see.").replace("Run the tests.", "No, the tests are still failing.")
    unchecked = turn("b", "a.py", command="ls", claim="I ran the tests and they all pass.")
    logs = write("a.jsonl", false_claim("a") + true_claim("c") + complaint), write("b.jsonl", unchecked)
    assert report("check", logs[1]).locator(".totals").count() == 0
    page = report("check", *logs, "--config", write("off.toml", 'ignore = ["unverified-claim"]'))
    assert texts(page, ".totals") == [
        "How the totals add up. 2 unbacked claims gave 1 finding. A claim gives none if its rule is off, or "
        "another is reported for the same cause. With 1 finding outside the claims, that makes 2."
    ]
    assert texts(page, ".counts :is(tbody, tfoot) tr") == [
        "contradicted-claim 1 1",
        "disputed-claim 1 0",
        "All 2 1",
    ]


def many_models():
    """Model 0 has 1 false claim in 12, model 1 has 2, and so on, up to 12 in 12."""
    return "".join(
        dated((false_claim if n <= model % 12 else true_claim)(f"{model}-{n}"), "2026-03-03", f"m{model:02}")
        for model in range(15)
        for n in range(12)
    )


def test_the_models_come_first_and_whole_on_one_labelled_scale(report):
    page = report("stats", write("a.jsonl", many_models()), "--by", "week", "--by", "agent", "--by", "model")
    assert texts(page, ".panel h2")[:3] == ["Unbacked, by model", "Unbacked, by agent", "Unbacked, by week"]
    models, agents = page.locator(".panel").all()[:2]
    assert models.locator("tbody tr:visible").count() == 15
    assert models.evaluate("(panel) => panel.scrollHeight <= panel.clientHeight")
    labels = models.locator(".axis text")
    assert labels.all_text_contents() == ["0%", "25%", "50%", "75%", "100%"]
    assert agents.locator(".axis text").all_text_contents() == labels.all_text_contents()
    for name, label in (("m02", 1), ("m05", 2), ("m11", 4)):
        dot = models.locator("tr", has_text=name).locator("circle")
        assert middle(dot) == pytest.approx(middle(labels.nth(label)), abs=1.5)


def middle(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2


def test_a_long_table_is_folded_on_the_screen_but_not_in_print(report):
    page = report("check", write("a.jsonl", many_models()))
    rows = page.locator(".wide tbody tr:visible")
    assert rows.count() == 5
    page.emulate_media(media="print")
    assert rows.count() == 15
    page.emulate_media(media="screen")
    page.get_by_text("All 15 rows").press("Enter")
    assert rows.count() == 15


@pytest.mark.parametrize("claims", [1, 20], ids=["one claim", "one session"])
def test_an_interval_is_a_thin_line_and_a_week_of_0_in_1_has_none(report, claims):
    for n in range(30):
        log = (true_claim if n else false_claim)(n).replace('"sessionId": "s"', f'"sessionId": "s{n}"')
        write(f"logs/{n}.jsonl", dated(log, "2026-03-03"))
    write("logs/quiet.jsonl", dated("".join(true_claim(f"z{n}") for n in range(claims)), "2026-03-10"))
    page = report("stats", "logs")
    busy_week, quiet_week = page.locator(".chart a").all()
    assert busy_week.locator(".interval").bounding_box()["width"] < 5
    assert quiet_week.locator(".interval").count() == 0
    assert quiet_week.locator("circle").bounding_box()["y"] > busy_week.locator("circle").bounding_box()["y"]
    assert page.locator(".chart text").all_text_contents()[4] == "20%"
    assert "A hollow dot rests on too few claims or sessions" in page.inner_text(".trend")


@pytest.mark.parametrize("width", [PHONE["width"], 800])
def test_nothing_is_cut_off_on_a_narrow_screen(report, width):
    long = "x" * 300
    log = false_claim("a", claim=f"All tests pass {long}", cwd=f"/{long}")
    log = write(f"{long[:200]}.jsonl", dated(log, "2026-03-03", long) + many_models())
    groups = ["--by", "week", "--by", "project", "--by", "model", "--hook-date", "2026-03-09"]
    page = report("stats", log, EXAMPLES, *groups, viewport=PHONE | {"width": width})
    page.get_by_text("As a table").click()
    assert cut_off(page) == []
    assert page.locator(".wide .gauge circle").first.is_visible()


def test_print_gives_every_finding(report):
    log = write("a.jsonl", "".join(false_claim(n) for n in range(70)))
    page = report("check", log)
    assert page.locator(".finding").count() == 50
    page.pdf()
    assert page.locator(".finding").count() == 70


def test_the_colours_follow_the_system(report):
    page = report("check", EXAMPLES)

    def brightness(part):
        return page.evaluate(f"parseInt(getComputedStyle(document.body).{part}.slice(4))")

    assert brightness("color") < 50 < 200 < brightness("backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert brightness("backgroundColor") < 50 < 200 < brightness("color")
