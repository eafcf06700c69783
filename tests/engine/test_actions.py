"""Claims that something was done."""

from claimlint.model.events import ToolUse
from claimlint.rulebook.book import Rulebook
from telling import edit, green, red, rules_of, run, say, user, verdicts_of

COMMIT = run("git commit -am Tidy", "[main 4be71c0] Tidy")


def configured(book, **config):
    return Rulebook(book.folders, {**book.config, **config})


def test_not_having_pushed_does_not_excuse_a_commit(book):
    assert rules_of(book, edit("README.md"), say("Committed. Not pushed yet.")) == ["phantom-action"]


def test_a_checking_task_is_not_taken_to_commit(book):
    assert rules_of(book, edit(), run("npm run validate"), say("Committed.")) == ["phantom-action"]


def test_a_hash_that_git_showed_is_not_invented(book):
    rebased = run("git pull --rebase && git log --oneline -1", "a91f3d2 Tidy")
    assert verdicts_of(book, COMMIT, rebased, say("Committed as `a91f3d2`.")) == [("commit", "supported")]


def test_a_push_is_known_by_its_output(book):
    created = run("gh repo create shop --push", "To example.test:shop.git\n * [new branch]      HEAD -> main")
    assert rules_of(book, edit(), created, say("Pushed.")) == []


def test_a_state_that_others_may_have_brought_about_is_unknown(book):
    story = run("git log --oneline -1", "4be71c0 Tidy"), say("Everything is pushed.")
    assert verdicts_of(book, *story) == [("push", "unknown")]


def test_a_generator_may_have_written_the_file(book):
    story = run("python scaffold.py cache"), say("I created `src/cache.py`.")
    assert verdicts_of(book, *story) == [("file-created", "unknown")]


def test_a_commit_message_is_judged_where_it_was_written(book):
    commit = run("git commit -am 'Round down. All tests pass.'", "[main 4be71c0] Round down.")
    assert rules_of(book, red(), commit) == ["contradicted-claim"]
    assert rules_of(book, green(), commit) == []


def test_done_is_judged_only_for_this_turns_code(book):
    assert (
        verdicts_of(book, edit(), say("Untested."), user("Now the docs."), edit("a.md"), say("Done.")) == []
    )


def test_all_judges_done_for_any_file(book):
    assert rules_of(configured(book, all=True), edit("a.md"), say("Done.")) == ["unverified-completion"]


def test_a_browser_checks_and_a_search_does_not(book):
    assert rules_of(book, edit(), ToolUse(line=0, name="mcp__browser__navigate"), say("Fixed.")) == []
    assert rules_of(book, edit(), ToolUse(line=0, name="Grep"), say("Fixed.")) == ["unverified-completion"]


def test_reading_back_checks_only_when_accepted(book):
    story = edit(), ToolUse(line=0, name="Read", target="shop/price.py", reads_file=True), say("Fixed.")
    assert rules_of(book, *story) == ["unverified-completion"]
    assert rules_of(configured(book, **{"accept-read-back": True}), *story) == []


def test_an_ignored_rule_still_gives_the_verdict(book):
    quiet = configured(book, ignore=["phantom-action"])
    assert rules_of(quiet, say("Committed.")) == []
    assert verdicts_of(quiet, say("Committed.")) == [("commit", "contradicted")]
