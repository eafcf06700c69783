"""The built playground, served on loopback from below the root, as GitHub Pages serves it."""

import gzip
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import zstandard

from pages.browsing import assert_markup_is_text, log_of_markup
from readers.stories import EVERY, RED, WITH_OUTPUT, told
from workbench import EXAMPLES, claimlint, false_claim, write


@contextmanager
def served(folder):
    """The folder's URL, and the list of paths that the server is asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{folder.name}/", asked
        server.shutdown()


@pytest.fixture(scope="module")
def site(pytestconfig):
    folder = pytestconfig.getoption("playground") or pytest.fail("give --playground, or run `tox -e pages`")
    return pytestconfig.invocation_params.dir / folder


@pytest.fixture(scope="module")
def started(new_page, site):
    with served(site) as (url, asked):
        page = new_page(url)
        assert status(page) == "Ready."
        hosts = {urlsplit(request.removeprefix("blob:")).netloc for request in page.requests_made}
        assert hosts == {urlsplit(url).netloc}
        yield page, asked
        page.close()


@pytest.fixture
def page(started):
    """Once it has started, the playground asks nothing of any server."""
    page, asked = started
    before = list(asked)
    yield page
    faults, page.faults = page.faults, []
    assert (asked, faults) == (before, [])


def status(page):
    page.locator("#progress").wait_for(state="hidden")
    return page.inner_text("#status")


@contextmanager
def checking(page):
    page.evaluate("document.getElementById('status').textContent = ''")
    yield
    page.locator("#status:not(:empty)").wait_for()
    assert status(page) == "Done."


def choose(page, button, paths):
    with checking(page):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name=button).press("Enter")
        chooser.value.set_files(paths)


def drop(page, path):
    """As from a file manager: a script cannot make up a folder to drop."""
    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(Path(path).resolve())], "dragOperationsMask": 1}
    with checking(page):
        for step in ("dragEnter", "dragOver", "drop"):
            devtools.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 100, "data": data})


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Save this report").click()
    return download.value.path().read_text("utf-8")


def from_command_line(*paths):
    return claimlint("check", *paths, "--format", "html").out


def test_the_examples_give_the_report_of_the_command_line(page):
    with checking(page):
        page.get_by_role("button", name="Try the examples").click()
    assert page.locator(".finding").count() == 8
    shutil.copytree(EXAMPLES, "examples/logs")
    assert saved(page) == from_command_line("examples/logs")


def test_a_dropped_folder_of_every_format_gives_the_report_of_the_command_line(page):
    for number, name in enumerate(EVERY):
        # In the same words, the claims would be merged as copies.
        write(f"logs/{name}", told(name, RED._replace(closing=f"All {100 + number} tests pass.")))
    drop(page, "logs")
    assert page.locator(".finding").count() == len(WITH_OUTPUT)
    assert saved(page) == from_command_line("logs")


def test_a_chosen_folder_is_read_to_its_depth(page):
    write("logs/deep/down/a.jsonl", false_claim("a"))
    write("logs/notes.txt", "no log")
    choose(page, "Choose a folder", "logs")
    assert "logs/deep/down/a.jsonl:4" in page.inner_text(".finding")
    assert page.locator(".problems").count() == 0


def test_packed_logs_are_read(page):
    files = [
        write("a.jsonl.gz", gzip.compress(false_claim("a").encode())),
        write("b.jsonl.zst", b"".join(zstandard.compress(false_claim(name).encode()) for name in "bc")),
    ]
    choose(page, "Choose logs", files)
    assert page.inner_text("#result h1") == "3 errors in 2 logs"


def test_markup_in_a_log_stays_text(page):
    drop(page, write("<img src=x>.jsonl", log_of_markup()))
    assert_markup_is_text(page)


def test_files_that_are_no_logs_are_named_and_the_rest_are_read(page):
    files = [write("claimlint.toml", "all = true"), write("empty.jsonl", ""), write("-", false_claim("a"))]
    choose(page, "Choose logs", files)
    assert page.locator(".problems li").all_inner_texts() == [
        "claimlint.toml: not an agent's log in any format that claimlint reads",
        "empty.jsonl: the file is empty",
    ]
    assert page.locator(".finding").count() == 1


def test_the_policy_keeps_the_worker_from_another_server(page, tmp_path):
    [worker] = page.workers
    with served(tmp_path) as (url, asked):
        outcome = worker.evaluate(
            "(url) => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'refused')", url
        )
    assert (outcome, asked) == ("refused", [])
    page.faults.clear()


@pytest.mark.parametrize("missing", ["worker.js", "engine.zip", "pyodide.asm.wasm"])
def test_a_missing_part_is_reported(new_page, site, tmp_path, missing):
    shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns(missing))
    with served(tmp_path / "site") as (url, _):
        page = new_page(url)
        assert status(page).startswith("claimlint could not start: ")
        page.close()
