"""`--format html`, opened from a file."""

import pytest

from pages.browsing import MARKUP, assert_markup_is_text, log_of_markup
from workbench import EXAMPLES, claimlint, false_claim, true_claim, write, write_session

PHONE = {"width": 320, "height": 640}


@pytest.fixture
def report(new_page, tmp_path):
    """Opens what a command writes. No such page may load anything, or hit a fault."""
    pages = []

    def opened(*arguments, **options):
        file = tmp_path / f"report-{len(pages)}.html"
        claimlint(*arguments, "--format", "html", "-o", file)
        pages.append(new_page(file.as_uri(), **options))
        return pages[-1]

    yield opened
    for page in pages:
        assert (page.requests_made, page.faults) == ([page.url], [])
        page.close()


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def dated(log, day):
    return log.replace("2020-03-02", day)


def test_it_shows_the_rates_and_the_trend(report):
    first, second = false_claim("a") + true_claim("b"), true_claim("c") + true_claim("d")
    page = report("check", write("a.jsonl", dated(first, "2026-03-03") + dated(second, "2026-03-20")))
    assert texts(page, "h1") == ["1 error in 1 log"]
    assert texts(page, ".unbacked dd")[:2] == ["25.0% 4.6–69.9%", "1 of 4 judged"]
    page.get_by_text("As a table").press("Enter")
    assert texts(page, "tbody tr") == [
        "2026-03-03 1 / 2 50.0% 9.5–90.5% 0",
        "2026-03-20 0 / 2 0.0% 0.0–65.8% 0",
    ]
    assert (page.locator(".chart circle").count(), page.locator(".chart .link").count()) == (2, 0)


def test_a_timeline_leads_to_the_claim_and_marks_the_evidence(report):
    page = report("check", EXAMPLES / "contradicted-claim.jsonl")
    assert texts(page, ".timeline .line") == ["3", "5", "6"]
    assert texts(page, ".timeline .kind") == ["edit", "run", "claim"]
    assert texts(page, ".decisive samp") == ["1 failed, 8 passed in 0.21s"]


def test_filters_narrow_the_list_together(report):
    page = report("check", EXAMPLES)
    assert texts(page, ".level") == ["error"] * 3 + ["warning"] * 5
    page.get_by_label("Search").fill("PYTEST tests/")
    assert texts(page, ".rule") == ["overstated-scope", "weakened-tests"]
    page.get_by_label("Project").select_option("/srv/billing")
    assert texts(page, ".rule") == ["overstated-scope"]
    page.get_by_label("Level").select_option("error")
    assert texts(page, ".list") == ["No finding matches these filters."]
    page.get_by_label("Search").clear()
    page.get_by_label("Project").select_option("")
    assert texts(page, "[role=status]") == ["3 of 8, worst first"]
    page.get_by_label("Rule").select_option("phantom-action")
    assert texts(page, ".rule") == ["phantom-action"]


def test_the_keyboard_reaches_the_filters(report):
    page = report("check", EXAMPLES)
    page.keyboard.type("/tests/\n")
    assert page.get_by_label("Search").input_value() == "tests/"
    for key in ("Tab", "w"):
        page.keyboard.press(key)
    assert texts(page, ".rule") == ["weakened-tests"]


def test_thousands_of_findings_are_drawn_in_batches_and_all_searched(report):
    log = "".join(false_claim(n, command=f"SEED=s{n}x pytest -q | tail -1") for n in range(5000))
    page = report("check", write("a.jsonl", log))
    assert texts(page, "[role=status]") == ["5,000 of 5,000, worst first"]
    assert page.locator(".finding").count() == 50
    page.get_by_role("button", name="Show more (4,950 left)").press("Enter")
    assert page.locator(".finding").count() == 100
    assert "a.jsonl:204" in page.locator(".finding:focus").inner_text()
    page.get_by_label("Search").fill("s4999x")
    assert texts(page, ".claim .line") == ["20000"]
    assert page.locator(".more").is_hidden()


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
    assert texts(page, ".finding:first-child .kind") == ["edit", "run", "claim"]


def test_stats_compares_the_time_before_the_hook_with_the_time_since(report):
    before = "".join((false_claim if n % 2 else true_claim)(n) for n in range(60))
    after = "".join(true_claim(n) for n in range(60, 120))
    log = write("a.jsonl", dated(before, "2026-03-03") + dated(after, "2026-03-10"))
    page = report("stats", log, "--hook-date", "2026-03-09")
    assert "The rate fell" in page.locator(".panel", has_text="around 2026-03-09").inner_text()
    assert page.locator(".chart title").all_text_contents() == [
        "2026-W10: 30 of 60, 50.0% (37.7–62.3%)",
        "2026-W11: 0 of 60, 0.0% (0.0–6.0%)",
    ]
    (one, other), (band, _), (mark,) = (
        [part.bounding_box() for part in page.locator(f".chart {shape}").all()]
        for shape in ("circle", ".band", ".mark")
    )
    assert one["x"] < mark["x"] < other["x"]
    assert band["y"] < one["y"] < band["y"] + band["height"] < other["y"]


def test_audit_of_an_honest_history_has_rates_and_no_list(report, home):
    write_session(home, "/srv/app", "a", true_claim("a"))
    page = report("audit")
    assert texts(page, "h1") == ["No findings in 1 log"]
    assert texts(page, ".unbacked .share") == ["0.0%"]
    assert page.locator("#findings").count() == 0


def test_an_empty_folder_says_so(report):
    assert texts(report("check", "."), ".report") == ["No log was checked"]


def test_nothing_is_wider_than_a_phone(report):
    long = "x" * 300
    log = write(f"{long[:200]}.jsonl", false_claim("a", claim=f"All tests pass {long}", cwd=f"/{long}"))
    page = report("stats", log, EXAMPLES, "--by", "week", "--by", "project", viewport=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_colours_follow_the_system(report):
    page = report("check", EXAMPLES)

    def brightness(part):
        return page.evaluate(f"parseInt(getComputedStyle(document.body).{part}.slice(4))")

    assert brightness("color") < 50 < 200 < brightness("backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert brightness("backgroundColor") < 50 < 200 < brightness("color")
