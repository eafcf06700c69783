"""Short sessions for the engine's tests, told one step to a line."""

from claimlint.pipeline.examples.stories import judge_story


def user(text):
    return {"user": text}


def say(text):
    return {"say": text}


def run(command, output="", exit=0):
    return {"run": command, "output": output, "exit": exit}


def edit(path="shop/price.py", **more):
    return {"edit": path, **more}


def green(count=9, command="pytest -q"):
    return run(command, f"{count} passed in 0.12s")


def red(command="pytest -q"):
    return run(command, "FAILED tests/test_price.py::test_bulk\n1 failed, 8 passed in 0.12s", 1)


def rules_of(book, *story):
    return [finding.rule for finding in judge_story(story, book).findings]


def verdicts_of(book, *story):
    return [(judgement.kind, judgement.verdict) for judgement in judge_story(story, book).judgements]
