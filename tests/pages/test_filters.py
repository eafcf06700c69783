"""The filters and links of `--format html`."""

import pytest

from pages.browsing import PHONE, dated, texts
from workbench import EXAMPLES, false_claim, true_claim, write


@pytest.fixture
def logs():
    """Four findings, of which the oldest is settled."""
    sessions = [
        ("2026-03-03", "ant", false_claim("a", cwd="/shop") + true_claim("a2", cwd="/shop")),
        ("2026-03-04", "ant", false_claim("b", cwd="/till")),
        ("2026-03-10", "ant", false_claim("c", cwd="/shop")),
        ("2026-03-11", "bee & co", false_claim("d", cwd="/shop")),
    ]
    for day, model, log in sessions:
        write(f"logs/{day}.jsonl", dated(log, day, model))
    return "logs"


@pytest.fixture
def long_log():
    return write("a.jsonl", "".join(false_claim(n, claim=f"All tests pass (w{n % 2}).") for n in range(120)))


def days(page):
    """The day of the month of each finding that is shown."""
    return [int(place.removesuffix(".jsonl:4")[-2:]) for place in texts(page, ".place")]


def options(page, label):
    return page.get_by_label(label, exact=True).locator("option").all_text_contents()[1:]


def follow(page, link):
    """The page draws its list once the address has changed, which is after the click."""
    page.evaluate("window.changed = new Promise((done) => addEventListener('hashchange', done)); 0")
    link.click()
    page.evaluate("window.changed.then(() => 0)")


def test_filters_narrow_the_list_together(report):
    page = report("check", EXAMPLES)
    assert texts(page, ".about .level:first-child") == ["error"] * 3 + ["warning"] * 5
    page.get_by_label("Search").fill("PYTEST tests/")
    assert texts(page, ".rule") == ["weakened-tests", "overstated-scope"]
    page.get_by_label("Project").select_option("/srv/billing")
    assert texts(page, ".rule") == ["overstated-scope"]
    page.get_by_label("Level").select_option("error")
    assert texts(page, ".list") == ["No finding matches these filters."]
    page.get_by_label("Search").clear()
    page.get_by_label("Project").select_option("")
    assert texts(page, "[role=status]") == ["3 of 8 (level: error)"]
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
    assert texts(page, "[role=status]") == ["5,000 of 5,000, worst and newest first"]
    assert page.locator(".finding").count() == 50
    page.get_by_role("button", name="Show more (4,950 left)").press("Enter")
    assert page.locator(".finding").count() == 100
    assert "a.jsonl:204" in page.locator(".finding:focus").inner_text()
    page.get_by_label("Search").fill("s4999x")
    assert texts(page, ".claim .line") == ["20000"]
    assert page.locator(".more").is_hidden()


def test_model_week_and_settled_are_filters(report, logs):
    page = report("check", logs)
    assert days(page) == [11, 10, 4, 3]
    page.get_by_label("Model").select_option("ant")
    assert days(page) == [10, 4, 3]
    page.get_by_label("Week").select_option("2026-W10")
    assert days(page) == [4, 3]
    page.get_by_label("Settled").select_option("yes")
    assert days(page) == [3]
    follow(page, page.get_by_role("link", name="Clear the filters"))
    assert days(page) == [11, 10, 4, 3]


def test_the_counts_follow_the_other_filters(report, logs):
    page = report("check", logs)
    assert options(page, "Project") == ["/shop (3)", "/till (1)"]
    page.get_by_label("Week").select_option("2026-W11")
    assert options(page, "Project") == ["/shop (2)", "/till (0)"]
    assert options(page, "Week") == ["2026-W11 (2)", "2026-W10 (2)"]
    page.get_by_label("Search").fill("bee")
    assert options(page, "Project") == ["/shop (1)", "/till (0)"]


def test_search_covers_all_that_a_card_shows(report):
    page = report("check", EXAMPLES)
    cards = page.locator(".finding")
    for shown in cards.all_inner_texts():
        page.get_by_label("Search").fill(" ".join(shown.split()))
        assert cards.all_inner_texts() == [shown]


@pytest.mark.parametrize("viewport", [{"width": 1280, "height": 720}, PHONE], ids=["desktop", "phone"])
def test_filtering_returns_to_the_first_match(report, long_log, viewport):
    page = report("check", long_log, viewport=viewport)
    page.locator(".finding").nth(30).scroll_into_view_if_needed()
    page.get_by_label("Search").evaluate("(box) => box.focus({ preventScroll: true })")
    page.keyboard.type("w1")
    first, controls = (page.locator(part).first.bounding_box() for part in (".finding", ".controls"))
    assert 0 <= controls["y"] + controls["height"] <= first["y"] + 1 < viewport["height"]


def test_the_tables_and_the_trend_link_to_their_findings(report, logs):
    page = report("stats", logs, "--by", "model", "--by", "week", "--by", "project", "--by", "day")
    for panel, link, expected in [
        ("by model", "tbody a:text-is('bee & co')", [11]),
        ("by project", "tbody a:text-is('/till')", [4]),
        ("by week", ".chart a >> nth=1", [11, 10]),
        ("by day", ".chart a >> nth=0", [3]),
        ("Findings by rule", "tbody th a", [11, 10, 4, 3]),
        ("Findings by rule", "tfoot a", [3]),
        ("Worst sessions", "tbody a:has-text('03-10')", [10]),
    ]:
        follow(page, page.locator(".panel", has_text=panel).locator(link))
        assert days(page) == expected
        assert page.locator("#findings").bounding_box()["y"] == pytest.approx(0, abs=1)
    assert "/till, 2026-03-04 logs/2026-03-04.jsonl" in texts(page, "tbody th")
    assert page.get_by_label("Log").is_visible()
    assert page.get_by_label("Day").is_hidden()
    page.go_back()
    page.get_by_text("1 of 4 (settled: yes)").wait_for()


def test_a_link_works_a_second_time(report, logs):
    page = report("check", logs)
    link = page.get_by_role("link", name="bee & co")
    follow(page, link)
    link.click()
    assert page.locator("#findings").bounding_box()["y"] == pytest.approx(0, abs=1)


def test_the_address_holds_the_filters(report, new_page, logs):
    page = report("check", logs)
    page.get_by_label("Model").select_option("bee & co")
    page.get_by_label("Search").fill("| tail")
    other = new_page(page.evaluate("location.href"))
    assert (days(other), other.get_by_label("Search").input_value()) == ([11], "| tail")
    other.goto(f"{page.url.partition('#')[0]}#model=%3Cb%3Egone")
    other.get_by_text("0 of 4 (model: <b>gone)").wait_for()
    other.close()


def test_a_finding_has_an_address_even_far_down_the_list(report, new_page, long_log):
    page = report("check", long_log)
    page.get_by_role("button", name="Show more").click()
    card = page.locator(".finding").nth(80)
    place = card.locator(".place").inner_text()
    follow(page, card.get_by_role("link"))
    other = new_page(page.url)
    assert other.locator(".linked:focus .place").inner_text() == place
    assert 0 < other.locator(".linked").bounding_box()["y"] < 200
    other.goto(f"{page.url}gone")
    other.get_by_text("The linked finding is not among these.").wait_for()
    other.close()
