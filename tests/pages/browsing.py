"""Headless Chromium, logs to show in it, and ways to look at a page."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from workbench import false_claim

PHONE = {"width": 320, "height": 640}
# Each part would end or bend its surroundings in a page that did not escape it.
MARKUP = "\"'></script><!--<script>window.ran=1</script><img src=x onerror=window.ran=1>&lt;"


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        raise SystemExit("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])


def log_of_markup():
    quoted = "'" + MARKUP.replace("'", "'\\''") + "'"
    return false_claim(
        "a", command=f"NOTE={quoted} pytest -q | tail -1", claim=f"All tests pass {MARKUP}", cwd=f"/{MARKUP}"
    )


def assert_markup_is_text(page):
    finding = page.locator(".finding")
    assert MARKUP in finding.locator(".claim q").inner_text()
    assert MARKUP in finding.locator(".about").inner_text()
    assert "</script><!--<script>" in finding.locator(".run code").inner_text()
    page.get_by_label("Project").select_option(f"/{MARKUP}")
    assert finding.count() == 1
    assert page.locator("img").count() == 0
    assert page.evaluate("window.ran") is None


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def dated(log, day, model=""):
    """At noon in any time zone."""
    log = log.replace('"role": "assistant"', f'"role": "assistant", "model": "{model}"')
    return log.replace("2020-03-02T09:00:00.000Z", f"{day}T12:00:00")


def cut_off(page):
    """The parts that reach past the window or the box that holds them, or that hide some of their content."""
    return page.evaluate(
        """() => [...document.querySelectorAll("body *:not(option, .unseen)")].filter((part) => {
            const box = part.parentElement.closest(".panel, .tile, .finding, .drop, html");
            const [own, holder] = [part, box].map((one) => one.getBoundingClientRect());
            const { overflowX } = getComputedStyle(part);
            const hides = overflowX !== "visible" && part.scrollWidth > part.clientWidth;
            return own.width && (own.left < holder.left || own.right > holder.right || hides);
        }).map((part) => part.outerHTML.slice(0, 100))"""
    )
