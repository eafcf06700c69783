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

from pages.browsing import PHONE, assert_markup_is_text, cut_off, log_of_markup, texts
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


def start_drop(page, *paths):
    """As from a file manager: a script cannot make up a folder to drop."""
    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(Path(path).resolve()) for path in paths], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 100, "data": data})


def drop(page, *paths):
    with checking(page):
        start_drop(page, *paths)


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Save this report").click()
    return download.value.path().read_text("utf-8")


def from_command_line(*paths):
    return claimlint("check", *paths, "--format", "html").out


def test_the_examples_give_the_report_of_the_command_line(page):
    with checking(page):
        page.get_by_role("button", name="Try the examples").click()
    shutil.copytree(EXAMPLES, "examples/logs")
    assert page.locator(".finding").count() == len(claimlint("examples/logs", "--json").places) > 0
    assert saved(page) == from_command_line("examples/logs")
    assert "false on purpose" in page.inner_text("#notes")
    drop(page, write("a.jsonl", false_claim("a")))
    assert texts(page, "#notes li") == []


def test_the_guidance_stays_beside_a_report_and_fits_a_phone(page):
    drop(page, write("a.jsonl", false_claim("a")))
    size = page.viewport_size
    page.set_viewport_size(PHONE)
    assert page.get_by_text("~/.claude/projects").is_visible()
    assert page.get_by_text("never uploaded").is_visible()
    assert cut_off(page) == []
    page.set_viewport_size(size)


def test_the_filters_of_one_report_do_not_hide_the_next(page):
    drop(page, write("a.jsonl", false_claim("a")))
    page.get_by_label("Search").fill("a.jsonl")
    drop(page, write("b.jsonl", false_claim("b")))
    assert texts(page, ".place") == ["Log b.jsonl:4"]


def test_two_files_or_folders_of_one_name_are_both_read(page):
    files = [write(f"{name}/logs/events.jsonl", false_claim(name)) for name in "ab"]
    choose(page, "Choose logs", files)
    assert texts(page, ".place code") == ["events.jsonl:4", "(2)/events.jsonl:4"]
    assert "shown as (2)/events.jsonl" in page.inner_text("#notes")
    for paths in (files, ["a/logs", "b/logs"]):
        drop(page, *paths)
        assert page.inner_text("#result h1") == "2 errors in 2 logs"


def test_an_empty_folder_is_explained(page):
    Path("empty/below").mkdir(parents=True)
    start_drop(page, "empty")
    page.get_by_text("That folder holds no file").wait_for()
    page.dispatch_event("#folder", "cancel")
    assert status(page) == "No folder was chosen, or it holds no file."


def test_a_folder_without_logs_is_explained(page):
    drop(page, write("project/notes.txt", "no log").parent)
    assert texts(page, "#notes li")[0].startswith("Found no agent's log among 1 file.")


def test_an_ignored_config_is_named(page):
    write("app/a.jsonl", false_claim("a"))
    write("app/pyproject.toml", '[tool.claimlint]\nignore = ["contradicted-claim"]')
    write("app/lib/pyproject.toml", "[tool.ruff]")
    drop(page, "app", write("claimlint.toml", "all = true"))
    assert [note.partition(":")[0] for note in texts(page, "#notes li")] == [
        "app/pyproject.toml was ignored",
        "claimlint.toml was ignored",
    ]
    assert (page.locator(".finding").count(), page.locator(".problems").count()) == (1, 0)


def test_a_long_check_can_be_cancelled_and_the_next_one_works(new_page, site):
    with served(site) as (url, _):
        page = new_page(url)
        assert status(page) == "Ready."
        [busy] = page.workers
        start_drop(page, write("long.jsonl", "".join(false_claim(n) for n in range(20_000))))
        with busy.expect_event("close"):
            page.get_by_role("button", name="Cancel").click()
        assert status(page) == "Cancelled. Ready."
        assert page.inner_text("#result") == ""
        drop(page, write("a.jsonl", false_claim("a")))
        assert page.inner_text("#result h1") == "1 error in 1 log"
        assert page.get_by_role("button", name="Cancel").is_hidden()
        page.close()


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
    files = [write("notes.txt", "no log"), write("empty.jsonl", ""), write("-", false_claim("a"))]
    choose(page, "Choose logs", files)
    assert page.locator(".problems li").all_inner_texts() == [
        "notes.txt: not an agent's log in any format that claimlint reads",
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


@pytest.mark.parametrize("missing", ["worker.js", "engine.zip", "pyodide.asm.wasm", "python_stdlib.zip"])
def test_a_failed_load_is_explained_and_can_be_tried_again(new_page, site, tmp_path, missing):
    shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns(missing))
    with served(tmp_path / "site") as (url, _):
        page = new_page(url)
        assert status(page).startswith("claimlint could not start: ")
        assert "Check the connection" in page.inner_text("#notes")
        assert page.get_by_role("button", name="Choose logs").is_disabled()
        shutil.copytree(site, tmp_path / "site", dirs_exist_ok=True)
        with page.expect_navigation():
            page.get_by_role("button", name="Try again").click()
        assert status(page) == "Ready."
        page.close()


def test_a_page_opened_as_a_file_says_to_serve_it(new_page, site):
    page = new_page((site / "index.html").as_uri())
    assert status(page).startswith("claimlint could not start: ")
    assert "Serve its folder over HTTP" in page.inner_text("#notes")
    page.close()
