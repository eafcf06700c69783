"""Headless Chromium, and a log whose every text is markup."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from workbench import false_claim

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
