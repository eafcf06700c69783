import pytest

from pages.browsing import chromium
from workbench import claimlint

PATIENCE = 120_000  # milliseconds; Python starts slowly in a browser on a busy machine


def pytest_addoption(parser):
    parser.addoption("--playground", metavar="FOLDER", help="where the playground was built")


@pytest.fixture(scope="session")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="session")
def new_page(browser):
    """Opens a page that lists its `requests_made`, and its `faults`: script errors and refusals."""

    def opened(url, **options):
        page = browser.new_page(**{"timezone_id": "UTC", **options})
        page.set_default_timeout(PATIENCE)
        page.requests_made, page.faults = [], []
        page.context.on("request", lambda request: page.requests_made.append(request.url))
        page.on("pageerror", lambda error: page.faults.append(error))
        page.on("console", lambda message: message.type == "error" and page.faults.append(message.text))
        page.goto(url)
        return page

    return opened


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
        assert (page.requests_made, page.faults) == ([page.url.partition("#")[0]], [])
        page.close()
